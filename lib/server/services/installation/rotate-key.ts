import { Prisma } from '@/lib/generated/prisma/client';
import { recordAudit } from '@/lib/server/db/audit';
import type { Db } from '@/lib/server/db/client';
import { systemContext, type Runtime } from '../context';

const BATCH_SIZE = 500;

/** Where sealed text is kept. These are pieces of SQL, in which the row is called `kept`. */
interface Place {
  table: string;
  column: string;
  type: string;
  /** The column that narrows a search for the row, and the id that its text is sealed for. */
  key: string;
  owner: string;
}

const IN_STEPS: Place = {
  table: '"Step"',
  column: 'state',
  type: 'jsonb',
  key: 'id',
  owner: '(SELECT "environmentId" FROM "Job" WHERE id = kept."jobId")',
};

/**
 * Encrypts under the present key all that is under the other one, and gives how many values that was.
 * Each is changed by itself, so it is safe beside running processes, and to repeat after a kill.
 */
export async function rotateKey(runtime: Runtime, otherKeyId: string): Promise<number> {
  const { db, keyring, installation } = runtime;
  let count = 0;
  for (const place of [...(await sealedColumns(db)), IN_STEPS])
    count += await reseal(runtime, place, otherKeyId);
  const { actor } = await systemContext(runtime);
  await db.$transaction(async (tx) => {
    const moved = await tx.installation.updateMany({
      where: { keyId: otherKeyId },
      data: { keyId: keyring.keyId },
    });
    if (moved.count + count === 0) return;
    const details = {
      from: otherKeyId,
      to: keyring.keyId,
      count,
      before: { keyId: otherKeyId },
      after: { keyId: keyring.keyId },
    };
    await recordAudit(
      tx,
      actor,
      'installation.rotate_key',
      { id: installation.id, name: actor.name },
      details,
    );
  });
  return count;
}

/** By their names, so that none which is added later can be forgotten. A row without an id is its environment's. */
function sealedColumns(db: Db): Promise<Place[]> {
  return db.$queryRaw<Place[]>`
    SELECT quote_ident(table_name) AS table, quote_ident(column_name) AS column, 'text' AS type, key, key AS owner
    FROM information_schema.columns sealed, LATERAL (
      SELECT CASE WHEN bool_or(column_name = 'id') THEN 'id' ELSE '"environmentId"' END AS key
      FROM information_schema.columns WHERE (table_schema, table_name) = (sealed.table_schema, sealed.table_name)
    ) own
    WHERE table_schema = current_schema() AND column_name LIKE 'sealed%'`;
}

async function reseal({ db, keyring }: Runtime, place: Place, otherKeyId: string): Promise<number> {
  const table = Prisma.raw(place.table);
  const column = Prisma.raw(place.column);
  const type = Prisma.raw(place.type);
  const key = Prisma.raw(place.key);
  const owner = Prisma.raw(place.owner);
  const pattern = `${otherKeyId}\\.[\\w-]{16}\\.[\\w-]*\\.[\\w-]{22}`;
  for (let count = 0; ;) {
    const rows = await db.$queryRaw<{ key: string; owner: string; text: string }[]>`
      SELECT ${key} AS key, ${owner} AS owner, ${column}::text AS text FROM ${table} kept
      WHERE ${column}::text ~ ${pattern} LIMIT ${BATCH_SIZE}`;
    if (rows.length === 0) return count;
    for (const row of rows) {
      const text = row.text.replace(new RegExp(pattern, 'g'), (sealed) =>
        keyring.seal(keyring.open(sealed, row.owner), row.owner),
      );
      count += await db.$executeRaw`
        UPDATE ${table} SET ${column} = ${text}::${type} WHERE ${key} = ${row.key} AND ${column}::text = ${row.text}`;
    }
  }
}
