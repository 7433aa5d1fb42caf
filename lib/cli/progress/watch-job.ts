import { setTimeout as sleep } from 'node:timers/promises';
import { followEnvironment } from '@/lib/client/streams';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import type { Timeline } from '@/lib/contracts/timeline';
import { hasTimeline, isActiveJob } from '@/lib/domain/lifecycle/status';
import { EXIT_CODES } from '../exit';
import { harmless } from '../output/text';
import type { Portal } from '../remote';
import { progressStream } from './announce';
import { printerFor } from './printers';

const BARS_MS = 500;
const EVIDENCE_WAIT = { ms: 10_000, everyMs: 250 };

export type Outcome = 'succeeded' | 'failed' | 'waiting' | 'superseded' | 'interrupted';

export interface Ending {
  outcome: Outcome;
  environment: EnvironmentDetail;
  /** Of a job that has ended, unless the portal could not be asked. */
  timeline?: Timeline;
}

/** Undefined while the job goes on by itself. */
export function outcomeOf(jobId: string, { job }: EnvironmentDetail): Outcome | undefined {
  if (job.id !== jobId) return 'superseded';
  if (job.status === 'awaiting_confirmation') return 'waiting';
  if (isActiveJob(job)) return undefined;
  return job.status === 'succeeded' ? 'succeeded' : 'failed';
}

/**
 * Shows the progress of an environment's latest job until it ends or waits for a yes, or until
 * Ctrl-C. `after` is the last event that has been shown already.
 */
export async function watchJob(
  portal: Portal,
  started: EnvironmentDetail,
  after = 0,
): Promise<Ending> {
  let environment = started;
  const outcome = () => outcomeOf(started.job.id, environment);

  const printer = await printerFor(progressStream(portal), harmless(started));
  const watching = new AbortController();
  const stop = () => watching.abort();
  const request = { params: { ref: started.id }, query: { job: started.job.number } };
  let isReading = false;
  async function redrawBars() {
    if (isReading || !printer.onTimeline || !hasTimeline(started.job)) return;
    isReading = true;
    const timeline = await portal.api
      .getTimeline({ ...request, signal: watching.signal })
      .catch(() => undefined);
    if (timeline) printer.onTimeline(harmless(timeline));
    isReading = false;
  }
  const timer = setInterval(redrawBars, BARS_MS);
  process.once('SIGINT', stop);
  // Should the pipe close first, nobody knows yet that the job has succeeded.
  process.exitCode = EXIT_CODES.failure;
  try {
    await followEnvironment(portal.api, {
      id: started.id,
      after,
      signal: watching.signal,
      onConnection: printer.onConnection,
      onEvent(event) {
        if (event.jobId === started.job.id) printer.onEvent(harmless(event));
      },
      onEnvironment(latest) {
        if (latest.sequence < environment.sequence) return;
        environment = latest;
        if (outcome()) stop();
        else printer.onEnvironment(harmless(latest));
      },
    });
  } finally {
    process.off('SIGINT', stop);
    clearInterval(timer);
    printer.close();
  }
  if (outcome() === 'succeeded') process.exitCode = 0;
  const timeline =
    outcome() && outcome() !== 'waiting' && hasTimeline(started.job)
      ? await finalTimeline(() => portal.api.getTimeline(request))
      : undefined;
  return { outcome: outcome() ?? 'interrupted', environment, timeline };
}

/** With rollback off, a job ends before the evidence of its failure has been read. */
async function finalTimeline(read: () => Promise<Timeline>): Promise<Timeline | undefined> {
  const deadline = Date.now() + EVIDENCE_WAIT.ms;
  for (;;) {
    const timeline = await read().catch(() => undefined);
    const isAwaited = timeline?.job.cause && timeline.pendingEvidence.length > 0;
    if (!isAwaited || Date.now() > deadline) return timeline;
    await sleep(EVIDENCE_WAIT.everyMs);
  }
}
