import { setMaxListeners } from 'node:events';
import { Logger, makeWorkerUtils, run } from 'graphile-worker';
import type pg from 'pg';
import { withLogContext } from '@/lib/server/core/log-context';
import { jobTurnSeconds, timed, wakeUpDelaySeconds } from '@/lib/server/core/metrics';
import { Doorbell, repeat } from '@/lib/server/core/repeat';
import { ADVANCE_TASK, ERRAND_TASK, EVIDENCE_TASK } from '@/lib/server/db/wake-ups';
import type { Runtime } from '@/lib/server/services/context';
import { deleteAbandonedClones } from '@/lib/server/git/scratch';
import { syncDueSources, SYNCS_AT_ONCE } from '@/lib/server/services/sources/sync-due';
import { advanceJob } from './advance-job';
import { startChores } from './chores';
import { deleteOldNotices } from './chores/outbox';
import { deleteUnusedPreviews } from './chores/previews';
import { deleteOldEvents } from './chores/retention';
import { runErrands } from './errands';
import { collectEvidence } from './evidence/collect';
import { superviseFollowers } from './follower/supervise';
import { LongSteps } from './long-steps';
import { deleteExpiredSignIns, SWEEP_EVERY_MS, sweepJobs, TIDY_EVERY_MS } from './sweeps';

export interface Worker {
  stop(): Promise<void>;
}

/** Runs jobs and chores, follows stacks and syncs git sources. Any number of these may share a database. */
export async function startWorker(
  runtime: Runtime,
  pgPool: pg.Pool,
  { eventRetentionSeconds }: { eventRetentionSeconds?: number },
): Promise<Worker> {
  const { db, log } = runtime;
  const stopping = new AbortController();
  const { signal } = stopping;
  // Every loop and every follower waits on it.
  setMaxListeners(Infinity, signal);
  const [newWork, newEvidence, newErrands] = [new Doorbell(), new Doorbell(), new Doorbell()];
  const onError = (error: unknown) => log.error({ err: error }, 'Background work failed');
  const logger = new Logger(() => (level, message) => {
    // It would be put down to whichever chore had opened the connection.
    if (level === 'error') withLogContext({}, () => log.error(message));
  });
  const longSteps = new LongSteps(signal, onError);
  const shared = { pgPool, logger, noPreparedStatements: true };

  async function takeTurn(jobId: string) {
    const startedAt = performance.now();
    // The sweep tries again, so a wake-up never needs to fail.
    await timed(jobTurnSeconds, {}, () => advanceJob(runtime, jobId, longSteps)).then(
      () => log.info({ ms: Math.round(performance.now() - startedAt) }, 'A job had its turn'),
      (error: unknown) => log.error({ err: error }, 'A step failed'),
    );
  }

  const runner = await run({
    ...shared,
    concurrency: 6,
    // Only timed wake-ups wait for a poll; the others arrive by NOTIFY.
    pollInterval: 500,
    preset: { worker: { localQueue: { size: 6 } } },
    noHandleSignals: true,
    parsedCronItems: [],
    taskList: {
      async [ADVANCE_TASK](payload, { job: { run_at, locked_at } }) {
        const { jobId } = payload as { jobId: string };
        wakeUpDelaySeconds.observe(Math.max(0, Number(locked_at) - Number(run_at)) / 1000);
        await withLogContext({ jobId }, () => takeTurn(jobId));
        newWork.ring();
      },
      // Reading logs can be slow, so it has a loop of its own and takes no slot from the steps.
      [EVIDENCE_TASK]: () => newEvidence.ring(),
      [ERRAND_TASK]: () => newErrands.ring(),
    },
  });
  const utils = await makeWorkerUtils(shared);

  const loops = [
    superviseFollowers(runtime, newWork, signal),
    runErrands(runtime, newErrands, signal, onError),
    ...startChores(runtime, signal, onError),
    repeat({ everyMs: SWEEP_EVERY_MS, signal, onError }, () => sweepJobs(db)),
    repeat({ everyMs: SWEEP_EVERY_MS, signal, onError, doorbell: newEvidence }, () =>
      collectEvidence(runtime),
    ),
    ...Array.from({ length: SYNCS_AT_ONCE }, () =>
      repeat({ everyMs: SWEEP_EVERY_MS, signal, onError }, () => syncDueSources(runtime, signal)),
    ),
    repeat({ everyMs: TIDY_EVERY_MS, signal, onError }, async () => {
      await deleteExpiredSignIns(db);
      await deleteOldNotices(db);
      await deleteUnusedPreviews(db);
      await deleteAbandonedClones();
      // These are the wake-ups that killed workers had taken.
      await utils.cleanup({ tasks: ['DELETE_PERMAFAILED_JOBS'] });
      if (eventRetentionSeconds) await deleteOldEvents(db, eventRetentionSeconds, signal);
    }),
  ];

  return {
    async stop() {
      stopping.abort();
      await Promise.all([runner.stop(), ...loops]);
      await longSteps.idle();
      await utils.release();
    },
  };
}
