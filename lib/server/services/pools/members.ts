import type { Departure, Member } from '@/lib/domain/pools/plan';
import { leaseLimits } from '@/lib/domain/lease/limits';
import { canTearDown } from '@/lib/domain/lifecycle/status';
import type { Prisma } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { lockKey } from '@/lib/server/db/locks';
import type { Context } from '../context';
import { lockAndRead } from '../environments/locked';
import { setLease } from '../leases/deadline';
import { startTeardown } from '../teardown/tear-down';

/** Whoever changes a pool or adds to it takes this. A claim does not. */
export function lockPool(tx: Tx, name: string): Promise<void> {
  return lockKey(tx, `pool:${name}`);
}

export const memberSelect = {
  environmentId: true,
  key: true,
  createdAt: true,
  environment: {
    select: {
      name: true,
      status: true,
      protected: true,
      owner: { select: { kind: true } },
      jobs: {
        select: { number: true, cause: true, createdAt: true, finishedAt: true },
        orderBy: { number: 'desc' },
        take: 1,
      },
      stacks: { where: { changedOutsideAt: { not: null } }, select: { id: true } },
      _count: { select: { shares: true, importers: true } },
    },
  },
} satisfies Prisma.PoolMemberSelect;

export const presentMembers = {
  where: { leftAt: null },
  select: memberSelect,
  orderBy: { createdAt: 'asc' },
} as const;

export type MemberRow = Prisma.PoolMemberGetPayload<{ select: typeof memberSelect }>;

/** Only one that nobody has touched since its launch is ready. */
export function memberOf({ environmentId: id, key, createdAt, environment }: MemberRow): Member {
  const { status, owner, jobs, stacks, _count } = environment;
  const stateOf = (): Member['state'] => {
    if (owner.kind !== 'system' || environment.protected || _count.shares + _count.importers > 0)
      return 'taken';
    if (jobs[0]?.number !== 1 || stacks.length > 0) return 'unhealthy';
    if (status === 'launching') return 'filling';
    return status === 'ready' ? 'ready' : 'failed';
  };
  return { id, key, createdAt, state: stateOf() };
}

/** Takes a member out for good, and says whether it was still in. One that is in use gets a lease. */
export async function dismiss(
  tx: Tx,
  context: Context,
  environmentId: string,
  departure: Departure,
): Promise<boolean> {
  const { count } = await tx.poolMember.updateMany({
    where: { environmentId, leftAt: null },
    data: { leftAt: new Date(), departure, checkAt: null },
  });
  if (count === 0) return false;
  const environment = await lockAndRead(tx, environmentId);
  if (!canTearDown(environment.status)) return true;
  const row = await tx.poolMember.findUniqueOrThrow({
    where: { environmentId },
    select: memberSelect,
  });
  if (departure !== 'taken' && memberOf(row).state !== 'taken')
    await startTeardown(tx, context, environment, 'schedule');
  else if (!environment.leaseEndsAt)
    await setLease(tx, environment, leaseLimits(environment.version, environment.target).default, {
      byOwner: true,
    });
  return true;
}
