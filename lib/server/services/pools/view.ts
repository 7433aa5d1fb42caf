import type { Page } from '@/lib/contracts/common';
import type { Pool as PoolView } from '@/lib/contracts/pools';
import { DAY, secondsIntoDay, timeOfDayAt, writeDuration } from '@/lib/domain/typed-time';
import type { Prisma } from '@/lib/generated/prisma/client';
import { Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { isAdmin, type Context } from '../context';
import { blueprintsOpenTo, targetsOpenTo } from '../teams/visibility';
import { isHeldByRestore } from '../leases/restore';
import { memberOf, presentMembers } from './members';

export const poolInclude = {
  target: { select: { name: true, simulated: true } },
  members: presentMembers,
} satisfies Prisma.PoolInclude;

export type PoolRow = Prisma.PoolGetPayload<{ include: typeof poolInclude }>;

export async function requirePool(tx: Tx, name: string): Promise<PoolRow> {
  const pool = await tx.pool.findUnique({ where: { name }, include: poolInclude });
  if (!pool) throw new Refusal('not_found', `There is no pool called ${name}.`);
  return pool;
}

export function settingsOf(pool: PoolRow) {
  const { blueprint, target, preset, size, maxAge } = pool;
  const hours = jsonColumn(pool, 'hours');
  return {
    blueprint,
    preset,
    size,
    target: target.name,
    inputs: jsonColumn(pool, 'inputs'),
    maxAge: writeDuration(maxAge),
    hours: hours && {
      days: hours.days,
      from: hours.wakeAt,
      to: timeOfDayAt((secondsIntoDay(hours.wakeAt) + hours.awakeSeconds) % DAY),
      timeZone: hours.timeZone,
    },
  };
}

/** Without those of blueprints that the caller may not see. */
export async function poolViews(tx: Tx, context: Context, pools: PoolRow[]): Promise<PoolView[]> {
  const blueprints = await tx.blueprint.findMany({
    where: { slug: { in: pools.map(({ blueprint }) => blueprint) }, ...blueprintsOpenTo(context) },
    select: { slug: true, currentVersion: { select: { id: true, number: true } } },
  });
  const held = await isHeldByRestore(tx);
  return pools.flatMap((pool) => {
    const blueprint = blueprints.find(({ slug }) => slug === pool.blueprint);
    if (!blueprint) return [];
    const current =
      blueprint.currentVersion?.id === pool.versionId ? blueprint.currentVersion : null;
    const states = pool.members
      .filter(({ key }) => current && key === pool.key)
      .map((row) => memberOf(row).state);
    return {
      ...settingsOf(pool),
      name: pool.name,
      version: (pool.key && current?.number) || null,
      simulated: pool.target.simulated,
      values: jsonColumn(pool, 'values'),
      ready: states.filter((state) => state === 'ready').length,
      filling: states.filter((state) => state === 'filling').length,
      open: pool.isOpen,
      held,
      problem: isAdmin(context) ? pool.problem : null,
      pausedUntil:
        pool.pausedUntil && pool.pausedUntil > new Date() ? pool.pausedUntil.toISOString() : null,
    };
  });
}

export async function listPools(context: Context): Promise<Page<PoolView>> {
  const { db } = context;
  const pools = await db.pool.findMany({
    where: { target: targetsOpenTo(context) },
    include: poolInclude,
    orderBy: { name: 'asc' },
  });
  return { items: pools.length > 0 ? await poolViews(db, context, pools) : [], nextCursor: null };
}
