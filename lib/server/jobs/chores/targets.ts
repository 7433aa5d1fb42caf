import { MINUTE_MS } from '@/lib/domain/duration';
import { databaseNow, later } from '@/lib/server/db/clock';
import type { Runtime } from '@/lib/server/services/context';
import { SWEEP_TARGETS_EVERY_MS, sweepTarget } from '@/lib/server/services/reconciling/sweep';

/** Outlasts the sweep of a large account, and is how long a killed one is missed. */
const CLAIM_MS = 5 * MINUTE_MS;

/** Compares each target that has ever had an environment with the database, now and then. */
export async function sweepTargets(runtime: Runtime): Promise<void> {
  const { db } = runtime;
  const now = await databaseNow(db);
  const targets = await db.target.findMany({
    where: {
      removedAt: null,
      environments: { some: {} },
      OR: [{ sweep: null }, { sweep: { dueAt: { lte: now } } }],
    },
    include: { sweep: true },
  });
  await Promise.all(
    targets.map(async ({ sweep, ...target }) => {
      const targetId = target.id;
      if (!sweep) {
        const dueAt = later(now, SWEEP_TARGETS_EVERY_MS);
        return db.sweep.createMany({ data: { targetId, dueAt }, skipDuplicates: true });
      }
      const { count } = await db.sweep.updateMany({
        where: { targetId, dueAt: sweep.dueAt },
        data: { dueAt: later(now, CLAIM_MS) },
      });
      if (count > 0) await sweepTarget(runtime, target);
    }),
  );
}
