import type { CompiledStack } from '@/lib/domain/blueprint/compile-stacks';
import { sumBy } from '@/lib/domain/collections';
import type { Task } from '@/lib/domain/hosts/task';
import { rootKeyOf } from '@/lib/domain/lifecycle/nested';
import { launchWork } from '@/lib/domain/timeline/work';
import type { Target } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import type { Context } from '../context';
import { realmOf } from '../forecasts/history';
import { planDeletion, planTasks } from '../forecasts/plan';
import { storeTaskRuns, unfinishedTasks } from '../steps/task-runs';
import { deletionSteps } from '../teardown/steps';
import { inReverseOrder } from './reverse-order';
import { planStep, startJob, type PlannedStep, type Root } from './start-job';

export interface Launching {
  environmentId: string;
  target: Target;
  version: { id: string; blueprintId: string };
  /** Each after those that it needs. One that is kept is up already. */
  stacks: { id: string; compiled: CompiledStack; isKept: boolean }[];
  tasks: Task[];
  /** What a failed launch has left, which goes first. */
  dead: Root[];
  rollback?: boolean;
  rebuilds?: boolean;
}

/** Starts the job that deletes what is dead, creates what is missing, and then sets up and probes. */
export async function startLaunchJob(
  tx: Tx,
  context: Context,
  launching: Launching,
): Promise<string> {
  const { environmentId, target, version, stacks, dead, rollback } = launching;
  const stackIds = stacks.map(({ id }) => id);
  const tasks = await unfinishedTasks(tx, environmentId, launching.tasks, stackIds);
  const clearing = launching.rebuilds
    ? (await deletionSteps(tx, { id: environmentId, version }, dead)).map((step) => ({
        ...step,
        state: { ...step.state, rebuilds: true },
      }))
    : await inReverseOrder(dead, ({ id }, after) => [planStep('delete_stack', id, after)]);
  const roots = stacks.map(({ id, compiled: { key } }) => ({ id, key }));
  const creation = creationSteps(stacks, clearing);

  const realm = realmOf(target, context.simulatorSpeed);
  const setting = { ...realm, blueprintId: version.blueprintId };
  const fresh = stacks.filter(({ isKept }) => !isKept).map(({ compiled }) => compiled);
  const jobId = await startJob(tx, context.actor, {
    environmentId,
    rollback,
    kind: 'launch',
    versionId: version.id,
    steps: [...clearing, ...creation, ...setUpSteps(tasks, roots, [...clearing, ...creation])],
    resourceCount: sumBy(stacks, ({ compiled }) => compiled.resources.length),
    plan: {
      ...realm,
      ...(dead.length > 0 && { clearing: await planDeletion(tx, setting, environmentId, dead) }),
      work: await planTasks(tx, setting, 'create', launchWork({ stacks: fresh, tasks })),
    },
  });
  await storeTaskRuns(tx, jobId, tasks, stackIds);
  return jobId;
}

/** A kept stack has its step too, which finds it up, so that the job knows all its stacks. */
function creationSteps(stacks: Launching['stacks'], clearing: PlannedStep[]): PlannedStep[] {
  const creating = new Map<string, PlannedStep>();
  return stacks.flatMap(({ id, isKept, compiled: { key, large, needs = [] } }) => {
    const upload = large && !isKept ? [planStep('upload_template', id, clearing)] : [];
    const needed = needs.flatMap((need) => creating.get(need) ?? []);
    const create = planStep('create_stack', id, isKept ? [] : [...clearing, ...upload, ...needed]);
    creating.set(key, create);
    return [...upload, create];
  });
}

/** One after the other, once the steps `first` are done. */
export function setUpSteps(
  tasks: Task[],
  stacks: { id: string; key: string }[],
  first: PlannedStep[],
): PlannedStep[] {
  const steps: PlannedStep[] = [];
  for (const task of tasks) {
    const stack = stacks.find(({ key }) => key === rootKeyOf(task.stack)) ?? stacks.at(-1);
    steps.push(
      planStep('set_up', stack?.id ?? '', steps.length > 0 ? steps.slice(-1) : first, {
        task: task.id,
      }),
    );
  }
  return steps;
}
