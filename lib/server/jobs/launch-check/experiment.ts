import { databaseNow } from '@/lib/server/db/clock';
import type { Bench } from './bench';
import { cancelLaunch, deleteMissingStack } from './deletions';
import { failLaunch } from './failed-launch';
import { liveWholeLife } from './life';

const BURST_SECONDS = 3;
const LARGEST_BURST = 30;

/** Throws the first failure, but only once no experiment is still at work. */
export async function experiment(bench: Bench): Promise<void> {
  const { cloud, target, runtime } = bench;
  await cloud.reconnect();
  const startedAt = await databaseNow(runtime.db);
  const ended = await Promise.allSettled(
    [liveWholeLife, failLaunch, cancelLaunch, deleteMissingStack].map((run) => run(bench)),
  );
  for (const each of ended) if (each.status === 'rejected') throw each.reason;

  const { scope, readsPerSecond, writesPerSecond } = target;
  const length = Math.min(Math.ceil(readsPerSecond * BURST_SECONDS), LARGEST_BURST);
  // Events are what the portal reads most.
  const [arn = ''] = bench.arns;
  const read = () => bench.until(() => cloud.readEvents(arn, null).then(() => true));
  await Promise.all(Array.from({ length }, read));
  // Throttled calls are tried again unseen, but each leaves its mark on the budget.
  const slowed = await runtime.db.apiBudget.findMany({
    where: { scope, slowdown: { gt: 1 }, throttledAt: { gte: startedAt } },
  });
  const rates = `Reads a second: ${readsPerSecond}, with ${length} in a row. Writes: ${writesPerSecond}.`;
  const throttled = `AWS throttled ${slowed.map(({ kind }) => `${kind}s`).join(' and ')}, so lower the target's rates.`;
  bench.judge('budget', slowed.length === 0, slowed.length === 0 ? rates : `${throttled} ${rates}`);
}
