import type { CleanUpAction } from '@/lib/contracts/clean-up';
import { LONGEST_LEASE } from '@/lib/domain/lease/limits';
import { canTearDown } from '@/lib/domain/lifecycle/status';
import { Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { later } from '@/lib/server/db/clock';
import type { Context } from '../context';
import type { Locked } from '../environments/locked';
import { admitLease, changeLease } from '../leases/put';
import { checkedTtl } from '../leases/ttl';
import { needsMove, refuseUnlessItCanSleep, startMove } from '../sleep/change';
import { refuseIfProtected, startTeardown } from '../teardown/tear-down';

export const WIDEST_LIMITS = { default: LONGEST_LEASE, max: LONGEST_LEASE };

type Part = (tx: Tx, context: Context, environment: Locked, ttl: string) => Promise<void> | void;

const skip = (why: string) => new Refusal('conflict', why);

function refuseIfGoing({ status }: Locked): void {
  if (!canTearDown(status))
    throw skip(status === 'deleted' ? 'It is deleted.' : 'It is already on its way out.');
}

/** `check` throws the reason for which an environment is passed over. */
export const ACTIONS: Record<CleanUpAction, { check: Part; apply: Part }> = {
  extend: {
    async check(tx, context, environment, ttl) {
      refuseIfGoing(environment);
      const { leaseEndsAt, now } = environment;
      const { seconds, needs } = await admitLease(tx, context, environment, ttl);
      if (!leaseEndsAt) throw skip('It has no deadline.');
      if (seconds && leaseEndsAt > later(now, seconds * 1000))
        throw skip('Its lease is longer already.');
      if (needs.length > 0) throw skip('That needs approval, so extend it by itself.');
    },
    apply: (tx, context, environment, ttl) =>
      changeLease(tx, context, environment, checkedTtl(context, ttl, WIDEST_LIMITS)),
  },
  sleep: {
    async check(tx, _context, environment) {
      if (!(await needsMove(tx, environment, 'sleep')))
        throw skip(
          environment.status === 'asleep' ? 'It is asleep already.' : 'It is going to sleep.',
        );
      await refuseUnlessItCanSleep(tx, environment);
    },
    apply: (tx, context, environment) => startMove(tx, context, environment, 'sleep', 'request'),
  },
  tear_down: {
    check(_tx, _context, environment) {
      refuseIfGoing(environment);
      refuseIfProtected(environment);
    },
    apply: (tx, context, environment) => startTeardown(tx, context, environment, 'request'),
  },
};

/** `going` are those that the same clean-up tears down. */
export async function refuseIfImported(tx: Tx, exporterId: string, going: string[]): Promise<void> {
  const staying = await tx.environment.findFirst({
    where: {
      exporters: { some: { exporterId } },
      id: { notIn: going },
      status: { not: 'deleting' },
    },
  });
  if (staying) throw skip(`${staying.name} imports from it.`);
}
