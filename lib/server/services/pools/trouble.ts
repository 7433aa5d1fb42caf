import { FAILURES_TO_TELL, pauseMs } from '@/lib/domain/pools/plan';
import type { Tx } from '@/lib/server/db/client';
import { databaseNow, later } from '@/lib/server/db/clock';
import { tellAdmins } from '../notifications/tell';

/**
 * Pauses a pool, for longer each time. What was begun before its last failure is the same failure.
 * `isLasting` tells the admins at once. Needs the pool's lock.
 */
export async function recordFailure(
  tx: Tx,
  name: string,
  problem: string,
  { begunAt, isLasting = false }: { begunAt: Date; isLasting?: boolean },
): Promise<void> {
  const pool = await tx.pool.findUnique({ where: { name } });
  if (!pool || (pool.failedAt && pool.failedAt > begunAt)) return;
  const failures = Math.max(pool.failures + 1, isLasting ? FAILURES_TO_TELL : 0);
  const failedAt = await databaseNow(tx);
  await tx.pool.updateMany({
    where: { name },
    data: { failures, failedAt, problem, pausedUntil: later(failedAt, pauseMs(failures)) },
  });
  if (failures !== FAILURES_TO_TELL) return;
  await tellAdmins(tx, {
    kind: 'admin',
    title: `The pool ${name} cannot be kept full`,
    text: `${problem}\nIt tries again, ever less often. Until then its launches start cold.`,
    path: `/pools/${name}`,
  });
}

export const NO_TROUBLE = { failures: 0, pausedUntil: null, problem: null, awaitsCheck: false };
