import type { CompiledStack } from '../blueprint/compile-stacks';
import type { PlannedResource } from '../blueprint/plan';
import { INSTANCE_TYPE, type Task } from '../hosts/task';
import { pathOf } from '../lifecycle/nested';
import { STACK_RESOURCE_TYPE } from '../lifecycle/stack-status';
import { stackWork, withTasks } from '../timeline/work';
import type { Change } from './changes';

/** Of the steps, only their runs on these hosts. Probes run everywhere. */
export function tasksOnHosts(tasks: Task[], isNew: (hostPath: string) => boolean): Task[] {
  return tasks.flatMap((task) => {
    const runs = task.runs.filter(
      ({ host = '' }) => task.isProbe || isNew(pathOf({ within: task.stack, logicalId: host })),
    );
    return runs.length > 0 ? { ...task, runs } : [];
  });
}

/** One that may only be replaced is not among them: if it is, it gets its steps all the same. */
export function newHostsIn(changes: Change[]): string[] {
  return changes
    .filter(({ resourceType, conditional }) => resourceType === INSTANCE_TYPE && !conditional)
    .filter(({ action }) => action === 'add' || action === 'replace')
    .map(pathOf);
}

const OPERATIONS = {
  add: 'create',
  replace: 'create',
  modify: 'update',
  remove: 'delete',
} as const;

/** All that an update does. CloudFormation removes things last. */
export function updateWork(
  stacks: CompiledStack[],
  changes: Change[],
  tasks: Task[],
): PlannedResource[] {
  const declared = new Map(stackWork(stacks).map((each) => [pathOf(each), each]));
  const changing = new Set(changes.map(pathOf));
  const roots = new Set(
    changes.flatMap(({ within = '' }) => (within && !changing.has(within) ? within : [])),
  );
  const all = [
    ...[...roots].map((logicalId): PlannedResource => ({
      logicalId,
      resourceType: STACK_RESOURCE_TYPE,
      isRoot: true,
      operation: declared.has(logicalId) ? 'update' : 'delete',
    })),
    ...changes.map(({ within, logicalId, resourceType, action, conditional }): PlannedResource => ({
      within,
      logicalId,
      resourceType,
      operation: conditional ? 'update' : OPERATIONS[action],
      ...(action === 'replace' && !conditional && { replaces: true }),
    })),
  ];
  const isWorkedOn = (within: string | undefined, logicalId: string) =>
    within
      ? changing.has(pathOf({ within, logicalId }))
      : changing.has(logicalId) || roots.has(logicalId);
  const resources = all.map((each) => {
    const { needs = [], ...known } = declared.get(pathOf(each)) ?? {};
    const staying = () =>
      all.filter(({ within, operation }) => within === each.within && operation !== 'delete');
    const first = each.operation === 'delete' ? staying().map(({ logicalId }) => logicalId) : needs;
    return { ...known, ...each, needs: first.filter((id) => isWorkedOn(each.within, id)) };
  });
  return withTasks(resources, tasks);
}
