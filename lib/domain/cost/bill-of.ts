import { fieldsOf } from '@/lib/domain/blueprint/fields';
import { isNestedStack } from '@/lib/domain/blueprint/nesting';
import { OutOfBudget } from '@/lib/domain/checks/model/budget';
import type { Environment } from '@/lib/domain/checks/model/environment';
import type { Resource, Stack } from '@/lib/domain/checks/model/stack';
import { isBlocking } from '@/lib/domain/finding';
import { awsOnlyTransformsOf } from '@/lib/domain/template/transforms';
import { asMap } from '@/lib/domain/template/types';
import { unevaluated, unknown, type Bill, type BillItem, type Charge } from './bill';
import { chargesOf } from './models';
import { printable, Reader, type Scope } from './reader';

/** It adds only what its own resource types are charged for. */
const SAM = 'AWS::Serverless-2016-10-31';
/** As many as AWS allows a resource. */
const MAX_TAGS = 50;

/** Evaluating spends an environment's budget, so it is done once for all who ask. */
const bills = new WeakMap<Environment, Bill>();

export function billOf(environment: Environment): Bill {
  const bill = bills.get(environment) ?? withinBudget(environment);
  bills.set(environment, bill);
  return bill;
}

function withinBudget(environment: Environment): Bill {
  const bill: Bill = [];
  try {
    for (const item of itemsOf(environment)) bill.push(item);
  } catch (error) {
    if (!(error instanceof OutOfBudget)) throw error;
    bill.push(unevaluated('The rest', 'Resources', 'The blueprint is too large to evaluate'));
  }
  return bill;
}

function* itemsOf({ resources, stacks, contents, composition }: Environment): Generator<BillItem> {
  const secrets = fieldsOf(contents).filter(({ secret }) => secret);
  const byType = new Map<string, Resource[]>();
  const scope: Scope = {
    secretInputs: new Set(secrets.map(({ name }) => name)),
    ofType(type) {
      const found = byType.get(type) ?? resources.filter((each) => each.declaration.type === type);
      byType.set(type, found);
      return found;
    },
  };
  const opened = new Set(stacks.map(({ parent }) => parent));
  for (const resource of resources) {
    const { label, declaration } = resource;
    const charges = !isNestedStack(declaration)
      ? chargesOf(printable(declaration.type), Reader.of(resource, scope))
      : opened.has(resource)
        ? []
        : [unknown('Its resources', 'Its template is not in the blueprint')];
    yield {
      resource: label,
      resourceType: printable(declaration.type),
      charges: resource.guard.holds ? charges : charges.map(inDoubt),
      tags:
        charges.length > 0 ? [...new Map(billedTagsOf(resource, scope))].slice(0, MAX_TAGS) : [],
    };
  }
  yield* stacks.filter(({ parent }) => parent?.guard.holds !== false).flatMap(hiddenIn);
  const roots = stacks.filter(({ parent }) => !parent);
  if (roots.length < composition.stacks.length || composition.findings.some(isBlocking))
    yield unevaluated('The rest', 'Resources', 'These inputs do not settle what is launched');
}

function inDoubt(charge: Charge): Charge {
  return { ...charge, note: charge.note ?? 'If its condition holds' };
}

/** What only AWS can expand. */
function hiddenIn({ file, template, prefix }: Stack): BillItem[] {
  const name = printable(prefix + file.path);
  const macros = awsOnlyTransformsOf(template).filter((transform) => transform !== SAM);
  if (macros.length > 0)
    return [unevaluated(name, printable(macros.join(', ')), 'A macro may add or change resources')];
  const hasLoops = Object.keys(asMap(template.root.Resources)).some((key) =>
    key.startsWith('Fn::ForEach'),
  );
  return hasLoops ? [unevaluated(name, 'Fn::ForEach', 'Its loops cannot be expanded')] : [];
}

/**
 * The tags that spend is grouped by. A nested stack hands its own down, and of two with one
 * key the later counts.
 */
function billedTagsOf(resource: Resource, scope: Scope): [string, string][] {
  const read = Reader.of(resource, scope);
  const { parent } = resource.stack;
  const listed = read.each('Tags.*').flatMap((tag): [string, string][] => {
    const key = tag.shown('Key');
    const value = tag.shown('Value');
    return key && value !== undefined ? [[key, value]] : [];
  });
  return [...(parent ? billedTagsOf(parent, scope) : []), ...read.entries('Tags'), ...listed];
}
