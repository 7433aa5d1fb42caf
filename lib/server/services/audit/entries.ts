import type { AuditEntry } from '@/lib/contracts/audit';
import { sentenceOf } from '@/lib/domain/audit/sentence';
import { Prisma, type AuditEntry as Row } from '@/lib/generated/prisma/client';
import type { Db } from '@/lib/server/db/client';
import { queryComposed } from '@/lib/server/db/composed';
import { jsonColumn } from '@/lib/server/db/json-columns';

/** Newest first, from after the entry with the id `after`. Every index ends in this order. */
export async function readEntries(
  db: Db,
  condition: Prisma.Sql,
  { after, take }: { after?: number; take: number },
): Promise<AuditEntry[]> {
  const isOlder =
    after === undefined
      ? Prisma.empty
      : Prisma.sql`AND (at, id) < ((SELECT at FROM "AuditEntry" WHERE id = ${after}), ${after})`;
  const query = Prisma.sql`
    SELECT entry.*, name, handle FROM (
      SELECT id, at, "actorId", via, "tokenId", "tokenName", address, action, outcome::text,
        "subjectId", "subjectName", details
      FROM "AuditEntry" WHERE ${condition} ${isOlder} ORDER BY at DESC, id DESC LIMIT ${take}
    ) entry JOIN "Principal" actor ON actor.id = "actorId"
    ORDER BY at DESC, entry.id DESC`;
  const rows = await queryComposed<(Row & { name: string; handle: string })[]>(db, query);
  return rows.map((row) => {
    const entry = {
      id: row.id,
      at: row.at.toISOString(),
      actor: { id: row.actorId, name: row.name, handle: row.handle },
      via: row.via,
      token: row.tokenId ? { id: row.tokenId, name: row.tokenName ?? '' } : null,
      address: row.address,
      action: row.action,
      outcome: row.outcome,
      subject: { id: row.subjectId, name: row.subjectName },
      details: jsonColumn(row, 'details'),
    };
    return { ...entry, summary: sentenceOf(entry) };
  });
}
