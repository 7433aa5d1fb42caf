import { Budget, OutOfBudget } from '@/lib/domain/checks/model/budget';
import { parameterNamesOf, takesInput } from '@/lib/domain/compose/declarations';
import { nestedParameters } from '@/lib/domain/template/active-resources';
import { attempt } from '@/lib/domain/template/attempt';
import { callOf } from '@/lib/domain/template/calls';
import { createEvaluator } from '@/lib/domain/template/evaluate';
import type { Evaluator, Value } from '@/lib/domain/template/evaluation';
import { expandLanguageExtensions } from '@/lib/domain/template/language-extensions';
import type { Place } from '@/lib/domain/template/place';
import { callsIn, referencesIn } from '@/lib/domain/template/references';
import { asList, asMap, asText } from '@/lib/domain/template/types';
import type { TemplatePath, TemplateValue } from '@/lib/domain/template/types';
import type { BlueprintContents, TemplateFile } from './files';
import { isNestedStack, nestingsOf } from './nesting';

/** Stands in a name for what is not known. No stored text holds a NUL. */
export const HOLE = '\0';

/** A few files can nest each other in more ways than could ever be walked. */
const MAX_STACKS = 200;
const WORK_PER_NODE = 300;

/** An input that a value is made from. `spelt` is false where it only picks from a mapping. */
export interface Feed {
  input: string;
  spelt: boolean;
}

/** `undefined` where the conditions cannot be decided. */
type Taken = boolean | undefined;

export interface Import {
  /** The export's name, if it can be worked out. */
  name: string | undefined;
  feeds: Feed[];
  taken: Taken;
  file: TemplateFile;
  at: TemplatePath;
}

export interface Trade {
  imports: Import[];
  /** What its nested stacks, or any of several, may export. `undefined` stands for any that cannot be named. */
  exports: Set<string | undefined>;
}

interface Stack {
  file: TemplateFile;
  place: Place;
  parameters: ReadonlyMap<string, Value>;
  feedsOf: (parameter: string) => Feed[];
  taken: Taken;
  meter: Budget['spend'];
}

/** Every `Fn::ImportValue` of a launch, nested stacks included, traced back to its inputs. */
export function tradeOf(
  { stacks: roots, templates }: BlueprintContents,
  inputs: ReadonlyMap<string, Value>,
  place: Place,
): Trade {
  const trade: Trade = { imports: [], exports: new Set() };
  if (![...templates.values()].some(({ text }) => text.includes('ImportValue'))) return trade;

  const meter = new Budget().spend;
  const stacks = roots.map((root): Stack => {
    const open = parameterNamesOf(root.file).filter((name) => takesInput(root, name));
    return {
      file: root.file,
      taken: true,
      meter,
      place: root.within ? { ...place, stackName: HOLE } : place,
      parameters: new Map([...inputs].filter(([name]) => open.includes(name))),
      feedsOf: (input) => (open.includes(input) ? [{ input, spelt: true }] : []),
    };
  });
  try {
    for (const stack of stacks) {
      for (const child of survey(stack, templates, trade)) {
        if (child && stacks.length < MAX_STACKS) stacks.push(child);
        else trade.exports.add(undefined);
      }
    }
  } catch (error) {
    if (!(error instanceof OutOfBudget)) throw error;
    trade.exports.add(undefined);
  }
  return trade;
}

/** Notes one stack's imports and exports. Gives its children, `undefined` for one at a URL. */
function survey(stack: Stack, templates: BlueprintContents['templates'], trade: Trade) {
  const { file } = stack;
  const template = attempt(() => expandLanguageExtensions(file, stack)) ?? file;
  const { evaluate, holds } = createEvaluator(template, stack);
  const textOf = (expression: TemplateValue | undefined) => {
    const value = attempt(() => evaluate(expression));
    return typeof value === 'string' ? value : undefined;
  };
  const truthOf = (condition: string | undefined) =>
    condition === undefined || attempt(() => holds(condition));

  function visit(node: TemplateValue | undefined, at: TemplatePath, taken: Taken): void {
    stack.meter(WORK_PER_NODE);
    const call = callOf(node);
    if (call?.name === 'Fn::If') {
      const [condition, whenTrue, whenFalse] = asList(call.argument);
      const truth = truthOf(asText(condition) ?? '');
      visit(whenTrue, [...at, call.name, 1], both(taken, truth));
      visit(whenFalse, [...at, call.name, 2], both(taken, truth === undefined ? truth : !truth));
      return;
    }
    if (call?.name === 'Fn::ImportValue') {
      const feeds = feedsIn(call.argument, stack);
      trade.imports.push({ name: textOf(call.argument), feeds, taken, file, at });
    }
    // Of a list that is written out, AWS may evaluate only the item that is selected.
    const isPicked = call?.name === 'Fn::Select' && Array.isArray(asList(call.argument)[1]);
    const inside = isPicked ? both(taken, undefined) : taken;
    for (const [key, item] of Array.isArray(node) ? node.entries() : Object.entries(asMap(node))) {
      if (typeof item === 'object') visit(item, [...at, key], inside);
    }
  }

  const children: (Stack | undefined)[] = [];
  const paths = new Map(nestingsOf(file.path, template).map((n) => [n.logicalId, n.path]));
  for (const resource of template.resources) {
    const { logicalId, body, properties, condition, declaredAt } = resource;
    const taken = both(stack.taken, truthOf(condition));
    visit(body, declaredAt, taken);
    if (!isNestedStack(resource)) continue;
    const child = templates.get(paths.get(logicalId) ?? '');
    children.push(child && childOf({ ...stack, taken }, child, properties.Parameters, evaluate));
  }
  for (const [key, output] of Object.entries(asMap(template.root.Outputs))) {
    const { Condition, Export } = asMap(output);
    visit(output, ['Outputs', key], both(stack.taken, truthOf(asText(Condition))));
    if (Export && stack.place.stackName === HOLE) trade.exports.add(textOf(asMap(Export).Name));
  }
  visit(template.root.Globals, ['Globals'], both(stack.taken, undefined));
  return children;
}

function childOf(
  parent: Stack,
  file: TemplateFile,
  passed: TemplateValue | undefined,
  evaluate: Evaluator['evaluate'],
): Stack {
  const expressions = new Map(Object.entries(callOf(passed) ? {} : asMap(passed)));
  const feeds = new Map([...expressions].map(([name, each]) => [name, feedsIn(each, parent)]));
  return {
    file,
    place: { ...parent.place, stackName: HOLE },
    parameters: nestedParameters(file, passed, evaluate),
    feedsOf: (name) => feeds.get(name) ?? [],
    taken: parent.taken,
    meter: parent.meter,
  };
}

function feedsIn(expression: TemplateValue | undefined, { feedsOf }: Stack): Feed[] {
  const namesIn = (node: TemplateValue | undefined) =>
    new Set(attempt(() => referencesIn(node))?.map(({ name }) => name));
  const mappings = callsIn(expression).filter(({ name }) => name === 'Fn::FindInMap');
  const keys = namesIn(mappings.map(({ argument }) => argument));
  const feeds = [...namesIn(expression)].flatMap((name) =>
    feedsOf(name).map(({ input, spelt }) => ({ input, spelt: spelt && !keys.has(name) })),
  );
  return [...new Map(feeds.map((feed) => [feed.input, feed])).values()];
}

function both(left: Taken, right: Taken): Taken {
  return left === false || right === false ? false : left && right;
}
