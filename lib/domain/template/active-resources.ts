import { attempt } from './attempt';
import { callOf } from './calls';
import { itemsOf } from './constraints';
import { createEvaluator } from './evaluate';
import type { Evaluator, Scope, Value } from './evaluation';
import { expandLanguageExtensions } from './language-extensions';
import { parametersOf, SSM_KEY_TYPE, type Parameter } from './parameters';
import { asMap, entryOf } from './types';
import type { Template, TemplateValue } from './types';

/**
 * The resources whose Condition holds, those of loops included, with the means to evaluate their
 * properties. A condition that cannot be decided without AWS, or that is broken, counts as true.
 */
export function activeIn(template: Template, scope: Scope) {
  const expanded = attempt(() => expandLanguageExtensions(template, scope)) ?? template;
  const { holds, evaluate } = createEvaluator(expanded, scope);
  const resources = expanded.resources.filter(
    ({ condition }) => condition === undefined || attempt(() => holds(condition)) !== false,
  );
  return { resources, evaluate, holds };
}

/** What a nested stack's parameters come to, given its `Parameters` and its parent's evaluator. */
export function nestedParameters(
  child: Template,
  passed: TemplateValue | undefined,
  evaluate: Evaluator['evaluate'],
): Map<string, Value> {
  if (callOf(passed)) return new Map();
  const given = new Map<string, string>();
  const undecided = new Set<string>();
  for (const [name, expression] of Object.entries(asMap(passed))) {
    const result = attempt(() => ({ value: evaluate(expression) }));
    if (!result) undecided.add(name);
    else if (result.value !== undefined) given.set(name, [result.value].flat().join(','));
  }
  const known = attempt(() => [...knownValues(child, Object.fromEntries(given))]) ?? [];
  return new Map(known.filter(([name]) => !undecided.has(name)));
}

/** What `Ref` gives for each parameter whose value is known without AWS. */
export function knownValues(template: Template, given: Record<string, string>): Map<string, Value> {
  return valuesOf(parametersOf(template), given);
}

export function valuesOf(
  parameters: Parameter[],
  given: Record<string, string>,
): Map<string, Value> {
  const values = new Map<string, Value>();
  for (const parameter of parameters) {
    const value = entryOf(given, parameter.name) ?? parameter.default;
    if (value === undefined || parameter.itemType === SSM_KEY_TYPE) continue;
    values.set(parameter.name, parameter.list ? itemsOf(parameter, value) : value);
  }
  return values;
}
