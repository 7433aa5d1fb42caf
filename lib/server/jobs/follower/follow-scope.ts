import { needsList, surveyIntervalMs } from '@/lib/domain/lifecycle/pacing';
import { Doorbell } from '@/lib/server/core/repeat';
import type { Runtime } from '@/lib/server/services/context';
import { releaseLease, RENEW_EVERY_MS, renewLease, takeLease } from './lease';
import { pollStack } from './poll-stack';
import { headOfQueue } from './queue';
import { surveyStacks } from './survey';

const CONCURRENT_READS = 4;
/** Other processes add to the queue, and watchers reorder it, without telling us. */
const RECHECK_MS = 250;
const SURVEY = 'survey';

/** Follows the busy stacks of one account and region until there are none, unless another does. */
export async function followScope(
  runtime: Runtime,
  scope: string,
  signal: AbortSignal,
): Promise<void> {
  const { db, log } = runtime;
  const lease = await takeLease(db, scope);
  if (!lease) return;

  const underWay = new Map<string, Promise<void>>();
  const finished = new Doorbell();
  const begin = (key: string, work: Promise<void>) => {
    const done = work.then(finished.ring, (error: unknown) =>
      log.error({ err: error, scope, read: key }, 'A read failed'),
    );
    underWay.set(
      key,
      done.finally(() => underWay.delete(key)),
    );
  };

  let renewAt = performance.now() + RENEW_EVERY_MS;
  let surveyAt = 0;
  try {
    while (!signal.aborted) {
      if (performance.now() >= renewAt) {
        if (!(await renewLease(db, lease))) return;
        renewAt = performance.now() + RENEW_EVERY_MS;
      }
      // Taken first: a read that ends during the query would look both idle and overdue.
      const reading = new Set(underWay.keys());
      const queue = await headOfQueue(db, scope, CONCURRENT_READS * 2);
      const [first] = queue;
      if (!first && underWay.size === 0) return;

      if (first && needsList(first) && performance.now() >= surveyAt && !underWay.has(SURVEY)) {
        surveyAt = performance.now() + surveyIntervalMs(first);
        begin(SURVEY, surveyStacks(runtime, first.targetId));
      }
      let waitMs = RECHECK_MS;
      for (const stack of queue.filter(({ id }) => !reading.has(id))) {
        if (stack.dueInMs > 0) waitMs = Math.min(waitMs, stack.dueInMs);
        else if (underWay.size < CONCURRENT_READS)
          begin(stack.id, pollStack(runtime, lease, stack.id, stack));
      }
      await finished.wait(waitMs, signal);
    }
  } finally {
    await Promise.all(underWay.values());
    await releaseLease(db, lease);
  }
}
