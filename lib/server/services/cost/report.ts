import type { SpendQuery, SpendReport } from '@/lib/contracts/spend';
import { rounded, sumOf } from '@/lib/domain/cost/dollars';
import { dayOf, daysFrom, lastDayOfMonth } from '@/lib/domain/cost/report';
import { MAX_REPORT_DAYS, monthStart } from '@/lib/domain/cost/report';
import { DAY_MS } from '@/lib/domain/duration';
import { Prisma } from '@/lib/generated/prisma/client';
import { invalidField } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { databaseNow } from '@/lib/server/db/clock';
import { queryComposed } from '@/lib/server/db/composed';
import { isAdmin, type Context } from '../context';
import { groupsOf } from './report-groups';

const { sql } = Prisma;
/** The rows that each day is broken down by. */
const CHARTED = 5;

/** An admin's covers every environment, and anybody else's those that were theirs at the time. */
export async function getSpend(context: Context, query: SpendQuery): Promise<SpendReport> {
  const { db, actor } = context;
  const { by } = query;
  if (query.tag && by !== 'tag')
    throw invalidField('tag', 'tag_unused', 'A tag goes only with grouping by tag.');
  const tag = query.tag || null;
  const now = await databaseNow(db);
  const { from, to } = periodOf(query, now);
  const ownerId = isAdmin(context) ? undefined : actor.id;
  const simulated = query.simulated ?? (await isAllSimulated(db, ownerId));

  const start = new Date(from);
  const end = new Date(Math.min(Date.parse(to) + DAY_MS, Number(now)));
  const spans = sql`(
    SELECT *, date_part('epoch', until - since) / 3600 AS hours FROM (
      SELECT *, greatest("startsAt", ${start}::timestamptz) AS since,
        least("endsAt", ${end}::timestamptz) AS until
      FROM "Span"
      WHERE ("endsAt" IS NULL OR "endsAt" > ${start}::timestamptz) AND simulated = ${simulated}
        AND (${ownerId ?? null}::text IS NULL OR "ownerId" = ${ownerId ?? null})
    ) cut WHERE since < until) s`;
  const grouped = sql`${spans} CROSS JOIN LATERAL (${groupsOf(by, tag)}) g`;
  const [total, rows, tagKeys] = await Promise.all([
    totalOf(db, spans),
    rowsOf(db, grouped),
    tagKeysOf(db, spans),
  ]);
  return {
    by,
    tag,
    from,
    to,
    simulated,
    total,
    rows,
    tagKeys,
    scope: ownerId ? 'own' : 'all',
    days: await daysOf(db, grouped, rows, daysFrom(from, to)),
  };
}

function periodOf({ month, ...days }: SpendQuery, now: Date) {
  if (month && (days.from ?? days.to))
    throw invalidField('month', 'period_twice', 'Give either a month, or days from and to.');
  const to = month ? lastDayOfMonth(new Date(month)) : (days.to ?? dayOf(now));
  const from = days.from ?? dayOf(monthStart(new Date(to)));
  const length = (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
  if (length < 1) throw invalidField('from', 'period_reversed', `${from} is after ${to}.`);
  if (length > MAX_REPORT_DAYS)
    throw invalidField(
      'from',
      'period_too_long',
      `A report covers at most ${MAX_REPORT_DAYS} days.`,
    );
  return { from, to };
}

async function isAllSimulated(tx: Tx, ownerId: string | undefined): Promise<boolean> {
  const has = (simulated: boolean) =>
    tx.span.findFirst({ where: { ownerId, simulated }, select: { id: true } });
  return !(await has(false)) && Boolean(await has(true));
}

function amountOf(hourly: Prisma.Sql): Prisma.Sql {
  return sql`round(coalesce(sum(${hourly} * hours), 0)::numeric, 8)::float8`;
}

function figuresOf(hourly: Prisma.Sql): Prisma.Sql {
  return sql`${amountOf(hourly)} AS amount, ${amountOf(sql`${hourly} * asleep::int`)} AS asleep,
    count(DISTINCT "environmentId" COLLATE "C")::int AS environments,
    (count(DISTINCT "environmentId" COLLATE "C") FILTER (WHERE unpriced > 0))::int AS unpriced`;
}

async function totalOf(tx: Tx, spans: Prisma.Sql) {
  const [total] = await queryComposed<[SpendReport['total']]>(
    tx,
    sql`
    SELECT ${figuresOf(sql`hourly`)} FROM ${spans}`,
  );
  return total;
}

function rowsOf(tx: Tx, grouped: Prisma.Sql) {
  return queryComposed<SpendReport['rows']>(
    tx,
    sql`
    SELECT g.key, max(g.label) AS label, ${figuresOf(sql`part`)}, ${amountOf(sql`whole`)} AS "inFull"
    FROM ${grouped} GROUP BY g.key ORDER BY amount DESC, label, g.key`,
  );
}

async function tagKeysOf(tx: Tx, spans: Prisma.Sql): Promise<string[]> {
  const rows = await queryComposed<{ key: string }[]>(
    tx,
    sql`
    SELECT DISTINCT t ->> 'key' AS key FROM ${spans}, jsonb_array_elements(tagged) t
    ORDER BY 1 LIMIT 500`,
  );
  return rows.map(({ key }) => key);
}

async function daysOf(tx: Tx, grouped: Prisma.Sql, rows: SpendReport['rows'], days: string[]) {
  const charted = rows.slice(0, CHARTED).map(({ key }) => key);
  const cells = await queryComposed<{ day: Date; place: number; amount: number }[]>(
    tx,
    sql`
    SELECT day, place, sum(part * date_part('epoch',
      least(until, day + interval '24 hours') - greatest(since, day))) / 3600 AS amount
    FROM (
      SELECT since, until, part,
        coalesce(array_position(${charted}::text[], g.key) - 1, ${CHARTED}::int) AS place
      FROM ${grouped} WHERE part > 0 OFFSET 0
    ) placed, generate_series(date_trunc('day', since, 'UTC'), until, interval '24 hours') day
    GROUP BY 1, 2`,
  );
  const amounts = new Map(cells.map((cell) => [`${dayOf(cell.day)} ${cell.place}`, cell.amount]));
  const length = Math.min(rows.length, CHARTED + 1);
  return days.map((day) => {
    const parts = Array.from({ length }, (_, place) =>
      rounded(amounts.get(`${day} ${place}`) ?? 0),
    );
    return { day, amount: sumOf(parts), parts };
  });
}
