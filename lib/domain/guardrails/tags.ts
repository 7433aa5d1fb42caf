import {
  branchesOf,
  find,
  partsOf,
  sketchAt,
  sketchOf,
  type Expression,
} from '@/lib/domain/checks/model/expression';
import { isNothing, type Sketch } from '@/lib/domain/checks/model/sketch';
import type { Resource } from '@/lib/domain/checks/model/stack';
import { STACK_RESOURCE_TYPE } from '@/lib/domain/lifecycle/stack-status';
import { callOf } from '@/lib/domain/template/calls';
import type { TagPropertyOf } from './footprint';
import { openText } from './open-text';

/** Keys with their values, which are null where only AWS can tell or where they are secret. */
export type Tags = [key: string, value: string | null][];

/** The tags that a resource is sure to get, those of the stacks that it is nested in included. */
export function sureTagsOf(resource: Resource, tagPropertyOf: TagPropertyOf): Tags | undefined {
  const { type } = resource.declaration;
  const property = tagPropertyOf(type);
  // A nested stack only passes its tags on.
  if (!property || type === STACK_RESOURCE_TYPE) return undefined;
  return [...new Map([...inheritedBy(resource), ...writtenIn(resource, property)])];
}

function inheritedBy({ stack: { parent } }: Resource): Tags {
  return parent ? [...inheritedBy(parent), ...writtenIn(parent, 'Tags')] : [];
}

/** Under a condition that cannot be decided, only what every branch has. */
function writtenIn(resource: Resource, property: string): Tags {
  const [first = [], ...others] = find(sure(resource), `Properties.${property}`).map(entriesOf);
  return first.filter(([key]) => others.every((tags) => tags.some(([other]) => other === key)));
}

function sure(expression: Expression): Expression {
  return { ...expression, guard: { holds: true, inputs: [] } };
}

function entriesOf(tags: Expression): Tags {
  if (callOf(tags.value)) return [];
  return partsOf(sure(tags)).flatMap((part) => {
    const branch = branchesOf(part).find(({ guard }) => guard.holds);
    if (!branch) return [];
    return Array.isArray(tags.value)
      ? entry(openText(sketchAt(branch, 'Key')), sketchAt(branch, 'Value'))
      : entry(String(part.at.at(-1)), sketchOf(branch));
  });
}

function entry(key: string | undefined, value: Sketch): Tags {
  return key === undefined || isNothing(value) ? [] : [[key, openText(value) ?? null]];
}
