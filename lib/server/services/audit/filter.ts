import type { AuditFilter } from '@/lib/contracts/audit';
import { actionsMatching } from '@/lib/domain/audit/actions';
import { MOMENT_RULE, readMoment } from '@/lib/domain/audit/moment';
import { Prisma } from '@/lib/generated/prisma/client';
import { invalidField } from '@/lib/server/core/errors';
import type { Db } from '@/lib/server/db/client';

const { sql, join } = Prisma;

/** Skips from each action to the next in the index, where DISTINCT would read every row. */
export async function recordedActions(db: Db): Promise<string[]> {
  const rows = await db.$queryRaw<{ action: string }[]>`
    WITH RECURSIVE seen AS (
      SELECT min(action) AS action FROM "AuditEntry"
      UNION ALL
      SELECT (SELECT min(action) FROM "AuditEntry" WHERE action > seen.action) FROM seen WHERE action IS NOT NULL
    )
    SELECT action FROM seen WHERE action IS NOT NULL`;
  return rows.map(({ action }) => action);
}

/** The SQL condition for a filter. Names are looked up first, so that Postgres plans for their ids. */
export async function conditionOf(db: Db, filter: AuditFilter): Promise<Prisma.Sql> {
  const { search, actor, token, action, subject, outcome } = filter;
  const { since, until } = rangeOf(filter);
  const conditions = [
    search && (await hasWords(db, search)),
    actor && isOneOf(sql`"actorId"`, await principalIds(db, actor)),
    token && isOneOf(sql`"tokenId"`, await tokenIds(db, token)),
    action && isOneOf(sql`action`, actionsMatching(action, await recordedActions(db))),
    subject && (await isAbout(db, subject)),
    outcome && sql`outcome = ${outcome}::"AuditOutcome"`,
    since && sql`at >= ${since}`,
    until && sql`at < ${until}`,
  ];
  return join([sql`true`, ...conditions.flatMap((each) => each || [])], ' AND ');
}

function rangeOf({ timeZone = 'UTC', ...filter }: AuditFilter) {
  const now = new Date();
  const [since, until] = (['since', 'until'] as const).map((end) => {
    const text = filter[end];
    const moment = text ? readMoment(text, end, { now, timeZone }) : undefined;
    if (text && !moment) throw invalidField(end, 'invalid_field', `${end}: ${MOMENT_RULE}`);
    return moment;
  });
  if (since && until && since >= until)
    throw invalidField('until', 'invalid_field', 'The range must start before it ends.');
  return { since, until };
}

function isOneOf(column: Prisma.Sql, values: string[]): Prisma.Sql {
  return values.length > 0 ? sql`${column} IN (${join(values)})` : sql`false`;
}

async function hasWords(db: Db, search: string): Promise<Prisma.Sql> {
  const [row] = await db.$queryRaw<{ query: string | null }[]>`
    SELECT string_agg(quote_literal(lexeme) || ':*', ' & ') AS query FROM unnest(audit_words(${search}))`;
  return row?.query ? sql`words @@ ${row.query}::tsquery` : sql`false`;
}

/** Those who have been removed are found too. */
async function principalIds(db: Db, who: string): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Principal" WHERE lower(${who}) IN (id, handle, lower(name))`;
  return rows.map(({ id }) => id);
}

/** A revoked token has no row any more, but the entry of its making still has its name. */
async function tokenIds(db: Db, token: string): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "ApiToken" WHERE lower(name) = lower(${token})
    UNION
    SELECT details ->> 'tokenId' FROM "AuditEntry"
    WHERE action = 'token.create' AND details ->> 'tokenId' IS NOT NULL AND lower(details ->> 'name') = lower(${token})`;
  return [token, ...rows.map(({ id }) => id)];
}

async function isAbout(db: Db, subject: string): Promise<Prisma.Sql> {
  const hasId = isOneOf(sql`"subjectId"`, [subject, ...(await principalIds(db, subject))]);
  return sql`(${hasId} OR lower("subjectName") = lower(${subject}))`;
}
