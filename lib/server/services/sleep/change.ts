import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { isAtRest, STATUS_BY_JOB, type Trigger } from '@/lib/domain/lifecycle/status';
import { SLEEPER_TYPES } from '@/lib/domain/sleep/sleepers';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import type { Context } from '../context';
import { changeEnvironment, type Locked } from '../environments/locked';
import { planStep, remainingStacks, startJob } from '../environments/start-job';
import { setAlarms } from './schedule';

export type Move = 'sleep' | 'wake';

/** Asking again changes nothing, unless the last attempt failed. */
export function sleepOrWake(context: Context, ref: string, move: Move): Promise<EnvironmentDetail> {
  return changeEnvironment(context, ref, async (tx, environment) => {
    if (!(await needsMove(tx, environment, move))) return;
    await refuseUnlessItCanSleep(tx, environment);
    await startMove(tx, context, environment, move, 'request');
    if (move === 'wake') await setAlarms(tx, environment);
  });
}

export async function needsMove(tx: Tx, { id, status }: Locked, move: Move): Promise<boolean> {
  const latest = await tx.job.findFirstOrThrow({
    where: { environmentId: id },
    orderBy: { number: 'desc' },
  });
  if (status === 'updating') return latest.kind !== move;
  const hasFailed =
    latest.status === 'failed' && (latest.kind === 'sleep' || latest.kind === 'wake');
  // A move that failed has left some resources one way and some the other.
  return status !== STATUS_BY_JOB[move].succeeded || hasFailed;
}

export async function refuseUnlessItCanSleep(tx: Tx, { id, name, status }: Locked): Promise<void> {
  if (!isAtRest(status)) {
    const state =
      status === 'updating' ? 'is busy, so try again shortly' : 'is neither ready nor asleep';
    throw new Refusal('conflict', `The environment ${name} ${state}.`);
  }
  const sleeper = await tx.resource.findFirst({
    where: { stack: { environmentId: id, goneAt: null }, resourceType: { in: SLEEPER_TYPES } },
  });
  if (!sleeper) {
    const message = `The environment ${name} has no instance, database, Auto Scaling group or ECS service to stop.`;
    throw new Refusal('conflict', message);
  }
}

export async function startMove(
  tx: Tx,
  { actor }: Context,
  environment: Locked,
  move: Move,
  trigger: Trigger,
): Promise<void> {
  const stacks = await remainingStacks(tx, environment.id);
  const jobId = await startJob(tx, actor, {
    environmentId: environment.id,
    kind: move,
    trigger,
    versionId: environment.version.id,
    // One step sees to all the stacks, so that databases go last wherever they are.
    steps: stacks
      .slice(0, 1)
      .map(({ id }) => planStep(move === 'sleep' ? 'stop_resources' : 'start_resources', id)),
  });
  await recordAudit(tx, actor, `environment.${move}`, environment, {
    jobId,
    trigger,
    before: { asleep: move === 'wake' },
    after: { asleep: move === 'sleep' },
  });
}
