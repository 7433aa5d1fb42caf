import type { Pool as PoolView, PoolDetail } from '@/lib/contracts/pools';
import { percentile, sumBy } from '@/lib/domain/collections';
import { rounded } from '@/lib/domain/cost/dollars';
import { suggestedSize } from '@/lib/domain/pools/plan';
import { DAY } from '@/lib/domain/typed-time';
import type { Tx } from '@/lib/server/db/client';
import { later } from '@/lib/server/db/clock';
import { requireAdmin, type Context } from '../context';
import { memberOf } from './members';
import { poolViews, requirePool, type PoolRow } from './view';

const STATS_DAYS = 30;

export async function getPool(context: Context, name: string): Promise<PoolDetail> {
  const { db } = context;
  requireAdmin(context, "read a pool's members and figures");
  const pool = await requirePool(db, name);
  const [view] = await poolViews(db, context, [pool]);
  return {
    ...(view as PoolView),
    members: pool.members.map((row) => {
      const { id, state, createdAt } = memberOf(row);
      return { id, state, name: row.environment.name, createdAt: createdAt.toISOString() };
    }),
    twins: await twinsOf(db, pool),
    stats: await statsOf(db, pool),
  };
}

async function twinsOf(tx: Tx, { id, key }: PoolRow): Promise<string[]> {
  if (!key) return [];
  const twins = await tx.pool.findMany({
    where: { key, id: { not: id } },
    select: { name: true },
    orderBy: { name: 'asc' },
  });
  return twins.map(({ name }) => name);
}

async function statsOf(tx: Tx, { id, coldMs }: PoolRow): Promise<PoolDetail['stats']> {
  const since = later(new Date(), -STATS_DAYS * DAY * 1000);
  const demands = await tx.poolDemand.findMany({
    where: { poolId: id, at: { gte: since } },
    select: { at: true, savedMs: true },
  });
  const saved = demands.flatMap(({ savedMs }) => savedMs ?? []);
  const refillMs = percentile(saved, 0.5) ?? coldMs;
  const [idle] = await tx.$queryRaw<{ cost: number; unpriced: boolean }[]>`
    SELECT coalesce(sum(span.hourly * date_part('epoch',
        coalesce(span."endsAt", now()) - greatest(span."startsAt", ${since}::timestamptz))), 0) / 3600 AS cost,
      coalesce(bool_or(span.unpriced > 0), false) AS unpriced
    FROM "PoolMember" member
    JOIN "Span" span ON span."environmentId" = member."environmentId"
    JOIN "Principal" owner ON owner.id = span."ownerId" AND owner.kind = 'system'
    WHERE member."poolId" = ${id} AND coalesce(span."endsAt", now()) > ${since}::timestamptz`;
  return {
    days: STATS_DAYS,
    hits: saved.length,
    misses: demands.length - saved.length,
    hitRate: demands.length > 0 ? saved.length / demands.length : null,
    savedSeconds: sumBy(saved, (ms) => ms) / 1000,
    coldSeconds: refillMs / 1000,
    idleCost: rounded(idle?.cost ?? 0),
    unpriced: idle?.unpriced ?? false,
    suggestedSize: suggestedSize(
      demands.map(({ at }) => Number(at)),
      refillMs,
    ),
  };
}
