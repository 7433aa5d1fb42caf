import { ACTIVE_JOB_STATUSES, WAITING_STATUSES } from '@/lib/domain/lifecycle/status';
import type { StepKind as KindName } from '@/lib/generated/prisma/client';
import { isAwsFailure } from '@/lib/server/aws/failure';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import { databaseNow, later } from '@/lib/server/db/clock';
import { lockEnvironment } from '@/lib/server/db/locks';
import { maskerOf, revisionsOf, updatesInclude } from '@/lib/server/db/revision-secrets';
import { wakeStep } from '@/lib/server/db/wake-ups';
import type { Runtime } from '@/lib/server/services/context';
import { weighFailure } from './contact';
import type { LongSteps } from './long-steps';
import { recordOutcome } from './record-outcome';
import { onBehalfOf, requesterSelect } from './requester';
import { runnableSteps, settleJob } from './settle-job';
import { actOnInstances } from './steps/act-on-instances';
import { claimStep } from './steps/claim';
import { createStack } from './steps/create-stack';
import { deleteStack } from './steps/delete-stack';
import { emptyContainers } from './steps/empty-containers';
import { readHistory } from './steps/read-history';
import { writeReceipt } from './steps/receipt/write-receipt';
import { backOff } from './steps/retry';
import { setUp } from './steps/set-up/set-up';
import { startResources } from './steps/sleep/start-resources';
import { stopResources } from './steps/sleep/stop-resources';
import { stepInclude, type StepKind, type StepRun } from './steps/step';
import { awaitPreview } from './steps/update/await-preview';
import { concludeUpdate } from './steps/update/conclude-update';
import { continueRollback } from './steps/update/continue-rollback';
import { updateStack } from './steps/update/update-stack';
import { uploadTemplate } from './steps/upload-template';

const STEP_KINDS: Record<KindName, StepKind> = {
  upload_template: uploadTemplate,
  create_stack: createStack,
  empty_containers: emptyContainers,
  delete_stack: deleteStack,
  write_receipt: writeReceipt,
  stop_resources: stopResources,
  start_resources: startResources,
  set_up: setUp,
  await_preview: awaitPreview,
  update_stack: updateStack,
  conclude_update: concludeUpdate,
  continue_rollback: continueRollback,
  read_history: readHistory,
  act_on_instances: actOnInstances,
};

const SLOT_WAIT_MS = 2000;

/** Moves each of a job's runnable steps on once. Safe to call at any time, from many processes. */
export async function advanceJob(
  runtime: Runtime,
  jobId: string,
  longSteps: LongSteps,
): Promise<void> {
  const { db, keyring } = runtime;
  const now = await databaseNow(db);
  const job = await db.job.findFirst({
    where: {
      id: jobId,
      status: { in: ACTIVE_JOB_STATUSES },
      environment: { status: { notIn: WAITING_STATUSES } },
    },
    select: {
      environment: { select: { id: true, target: true, previews: updatesInclude } },
      requestedBy: { select: requesterSelect },
      cancelRequested: true,
      steps: { include: stepInclude },
    },
  });
  if (!job) return;

  const { target } = job.environment;
  // Someone else may have cancelled it, so what follows is not put down to its requester.
  const aws = onBehalfOf(runtime.aws, job.cancelRequested ? null : job.requestedBy);
  const runnable = runnableSteps(job.steps);
  if (runnable.length === 0) return endIdleJob(runtime, job.environment.id, jobId);
  for (const step of runnable) {
    const { stack } = step;
    const mask = maskerOf(keyring, stack.revision, ...revisionsOf(job.environment));
    const [cloud, stopping] = [aws.cloudOf(target), longSteps.signal];
    await advanceStep({ runtime, target, cloud, step, stack, mask, now, stopping }, longSteps);
  }
}

/** A cancel can leave a job with no step whose end would settle it. */
function endIdleJob({ db }: Runtime, environmentId: string, id: string): Promise<void> {
  return db.$transaction(async (tx) => {
    await lockEnvironment(tx, environmentId);
    if ((await tx.job.count({ where: { id, status: { in: ACTIVE_JOB_STATUSES } } })) === 0) return;
    await settleJob(tx, id);
    await announceChange(tx, environmentId);
  });
}

async function advanceStep(run: StepRun, longSteps: LongSteps): Promise<void> {
  const { runtime, step, now } = run;
  // Its holder wakes the job when it is done, and this wake-up is for when it has died.
  if (step.claimedUntil && step.claimedUntil > now)
    return wakeStep(runtime.db, step, step.claimedUntil);

  const kind = STEP_KINDS[step.kind];
  const verdict = await kind.judge(run);
  if (verdict?.type === 'wait' || (verdict?.type === 'follow' && step.following)) return;
  if (verdict) return recordOutcome(run, kind, verdict);

  if (step.notBefore && step.notBefore > now) return wakeStep(runtime.db, step, step.notBefore);
  if (!kind.isLong) return act(run, kind);
  if (!longSteps.start(() => act(run, kind)))
    await wakeStep(runtime.db, step, later(now, SLOT_WAIT_MS));
}

async function act(run: StepRun, kind: StepKind): Promise<void> {
  const { runtime, step } = run;
  if (!(await claimStep(run, (tx, claimedAt) => markStarted(tx, run, claimedAt)))) return;
  try {
    await recordOutcome(run, kind, await kind.act(run));
  } catch (error) {
    if (!isAwsFailure(error)) throw error;
    const lost = weighFailure(runtime, error, {
      stackId: run.stack.id,
      failuresInARow: step.failures + 1,
      mask: run.mask,
    });
    await recordOutcome(run, kind, await backOff(run), lost);
  }
}

async function markStarted(tx: Tx, { step, stack }: StepRun, startedAt: Date): Promise<void> {
  const { count } = await tx.job.updateMany({
    where: { id: step.jobId, status: 'queued' },
    data: { status: 'running', startedAt },
  });
  if (count > 0) await announceChange(tx, stack.environmentId);
}
