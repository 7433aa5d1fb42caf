import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { hasPassed } from '@/lib/domain/hosts/task';
import { canRerun } from '@/lib/domain/lifecycle/status';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { withdrawApprovals } from '../approvals/close';
import type { Context } from '../context';
import { setUpSteps, startLaunchJob } from '../environments/launch-job';
import { changeEnvironment, type Locked } from '../environments/locked';
import { setUpTasksOf } from '../environments/revisions';
import { remainingStacks, startJob } from '../environments/start-job';
import { planUpdate } from '../updates/plan';
import { storeTaskRuns } from './task-runs';

/** Runs the failed step or probe again on the hosts where it did not pass, and then those after it. */
export function rerunStep(context: Context, ref: string): Promise<EnvironmentDetail> {
  return changeEnvironment(context, ref, async (tx, environment) => {
    const { id, name, status, appliedRevisionId } = environment;
    const last = await tx.job.findFirstOrThrow({
      // Its host may have been rebooted since, to mend it.
      where: { environmentId: id, kind: { not: 'action' } },
      orderBy: { number: 'desc' },
    });
    const cause = jsonColumn(last, 'cause');
    if (!canRerun({ status, job: { ...last, cause } }))
      throw new Refusal(
        'conflict',
        `No step or probe of ${name} has failed, so there is none to run again.`,
      );

    await withdrawApprovals(
      tx,
      { environmentId: id, kind: 'launch' },
      'Its failed step has been run again.',
    );
    const jobId = appliedRevisionId
      ? await resumeUpdate(tx, context, environment, last.id)
      : await resumeLaunch(tx, context, environment);
    await recordAudit(tx, context.actor, 'environment.rerun', environment, {
      jobId,
      step: cause?.within ?? cause?.logicalId,
    });
  });
}

async function resumeLaunch(tx: Tx, context: Context, environment: Locked): Promise<string> {
  const { id: environmentId, name, target, version, desiredRevisionId } = environment;
  const revision = await tx.revision.findUniqueOrThrow({
    where: { id: desiredRevisionId },
    select: { compiled: true },
  });
  const remaining = await remainingStacks(tx, environmentId);
  const stacks = jsonColumn(revision, 'compiled').map((compiled) => {
    const row = remaining.find(
      ({ key, status }) => key === compiled.key && status === 'CREATE_COMPLETE',
    );
    if (!row)
      throw new Refusal(
        'conflict',
        `A stack of ${name} has been changed outside the portal, so launch it again.`,
      );
    return { id: row.id, compiled, isKept: true };
  });
  const tasks = await setUpTasksOf(tx, desiredRevisionId);
  return startLaunchJob(tx, context, { environmentId, target, version, stacks, tasks, dead: [] });
}

/** Only what the update had left to do, since the other hosts were never part of it. */
async function resumeUpdate(
  tx: Tx,
  context: Context,
  environment: Locked,
  lastJobId: string,
): Promise<string> {
  const { id: environmentId, status, target, version, desiredRevisionId: revisionId } = environment;
  const runs = await tx.taskRun.findMany({
    where: { jobId: lastJobId },
    select: { path: true, status: true },
  });
  const left = new Set(runs.filter((run) => !hasPassed(run)).map(({ path }) => path));
  const tasks = (await setUpTasksOf(tx, revisionId))
    .map((task) => ({ ...task, runs: task.runs.filter(({ path }) => left.has(path)) }))
    .filter((task) => task.runs.length > 0);
  const stacks = (await remainingStacks(tx, environmentId)).filter(
    (stack) => stack.revisionId === revisionId,
  );
  const jobId = await startJob(tx, context.actor, {
    environmentId,
    versionId: version.id,
    statusBefore: status,
    kind: 'update',
    rollback: false,
    steps: setUpSteps(tasks, stacks, []),
    plan: await planUpdate(tx, { ...context, target, revisionId }, [], tasks),
  });
  await storeTaskRuns(tx, jobId, tasks, []);
  return jobId;
}
