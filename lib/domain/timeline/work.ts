import type { CompiledStack } from '@/lib/domain/blueprint/compile-stacks';
import type { PlannedResource } from '@/lib/domain/blueprint/plan';
import { PROBE_TYPE, STEP_TYPE, type Task } from '@/lib/domain/hosts/task';
import { withinOf } from '@/lib/domain/lifecycle/nested';
import { STACK_RESOURCE_TYPE } from '@/lib/domain/lifecycle/stack-status';

/** Several stacks as one tree, in which each named stack stands as a nested one would. */
export function stackWork(stacks: CompiledStack[]): PlannedResource[] {
  return stacks.flatMap(({ key, resources, needs: keys = [], source }) => {
    const name = withinOf(key);
    const needs = keys.flatMap((each) => withinOf(each) ?? []);
    if (name)
      return [
        { logicalId: name, resourceType: STACK_RESOURCE_TYPE, isRoot: true, needs, source },
        ...resources,
      ];
    return resources.map((resource) =>
      !resource.within && resource.needs?.length === 0 ? { ...resource, needs } : resource,
    );
  });
}

/** All that a launch does: its stacks, and then its steps and probes, each with a row per host. */
export function launchWork({
  stacks,
  tasks,
}: {
  stacks: CompiledStack[];
  tasks: Task[];
}): PlannedResource[] {
  return withTasks(stackWork(stacks), tasks);
}

/** The tasks come after all of the resources. */
export function withTasks(resources: PlannedResource[], tasks: Task[]): PlannedResource[] {
  const outermost = resources.filter(({ within }) => !within);
  const awaited = new Set(outermost.flatMap(({ needs = [] }) => needs));
  const last = outermost.map(({ logicalId }) => logicalId).filter((id) => !awaited.has(id));
  const setUp = tasks.flatMap(({ id, title, isProbe, source, runs, oneAtATime }, index) => {
    const resourceType = isProbe ? PROBE_TYPE : STEP_TYPE;
    const before = tasks[index - 1];
    const hosts = runs.flatMap(({ host }) => host ?? []);
    return [
      { logicalId: id, resourceType, title, source, needs: before ? [before.id] : last },
      ...hosts.map((logicalId, place) => ({
        logicalId,
        within: id,
        resourceType,
        source,
        needs: oneAtATime ? hosts.slice(Math.max(0, place - 1), place) : [],
      })),
    ];
  });
  return [...resources, ...setUp];
}
