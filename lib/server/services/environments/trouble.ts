import type { PutEnvironment } from '@/lib/contracts/environments';
import type { Compiled } from '@/lib/domain/blueprint/compile';
import { FAILING_TASK_TAG } from '@/lib/domain/hosts/task';
import { pathOf, rootHolding, withinOf } from '@/lib/domain/lifecycle/nested';
import { closestName } from '@/lib/domain/spelling';
import { TROUBLE_TAGS } from '@/lib/domain/template/simulated-trouble';
import { withGuess } from '@/lib/domain/words';
import type { Target } from '@/lib/generated/prisma/client';
import { invalidField } from '@/lib/server/core/errors';

const TAG_BY_FIELD = { simulateFailure: TROUBLE_TAGS.fail, simulateStall: TROUBLE_TAGS.stall };
type Field = keyof typeof TAG_BY_FIELD;

/** The tags of one of the stacks, which knows its resources by their paths within it. */
export function troubleIn(
  stackKey: string,
  tags: Record<string, string>,
  stacks: { key: string }[],
) {
  const name = withinOf(stackKey);
  const own = Object.entries(tags).filter(
    ([tag, path]) => tag !== FAILING_TASK_TAG && rootHolding(stacks, path)?.key === stackKey,
  );
  const task = Object.entries(tags).filter(([tag]) => tag === FAILING_TASK_TAG);
  return Object.fromEntries([
    ...task,
    ...own.map(([tag, path]) => [tag, name ? path.slice(name.length + 1) : path] as const),
  ]);
}

/** Asks the simulator for trouble through the stacks' tags, so that the templates go unchanged. */
export function troubleTags(
  request: Pick<PutEnvironment, Field>,
  target: Target,
  { stacks: compiled, tasks }: Pick<Compiled, 'stacks' | 'tasks'>,
): Record<string, string> {
  const resources = compiled.flatMap((stack) => stack.resources);
  const stacks = new Set(resources.map(({ within }) => within));
  const paths = resources.map(pathOf).filter((path) => !stacks.has(path));
  const tags = (Object.keys(TAG_BY_FIELD) as Field[]).flatMap(
    (field): (readonly [string, string])[] => {
      const path = request[field];
      if (path === undefined) return [];
      if (!target.simulated)
        throw invalidField(
          field,
          'not_simulated',
          `Trouble can only be simulated, and the target ${target.name} is not a simulator.`,
        );
      if (field === 'simulateFailure' && tasks.some(({ id }) => id === path))
        return [[FAILING_TASK_TAG, path] as const];
      if (paths.includes(path)) return [[TAG_BY_FIELD[field], path] as const];
      const meant =
        closestName(path, paths) ??
        paths.find((each) => each.endsWith(`.${path}`) || each.startsWith(`${path}.`));
      const fault = stacks.has(path)
        ? `${path} is a nested stack, so name a resource in it.`
        : `This launch makes no resource called ${path}.`;
      throw invalidField(field, 'unknown_resource', withGuess(fault, meant), meant);
    },
  );
  return Object.fromEntries(tags);
}
