import { compose, factsOf, type Composition } from '@/lib/domain/compose/compose';
import { takesInput } from '@/lib/domain/compose/declarations';
import { wireOf } from '@/lib/domain/compose/pieces';
import type { Task } from '@/lib/domain/hosts/task';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { MASK } from '@/lib/domain/secrets';
import { byteLength, MAX_INLINE_TEMPLATE_BYTES } from '@/lib/domain/template/limits';
import { secretDefaultsOf } from '@/lib/domain/template/no-echo';
import type { Parameter } from '@/lib/domain/template/parameters';
import type { Place } from '@/lib/domain/template/place';
import { entryOf } from '@/lib/domain/template/types';
import { isActionTask } from '../actions/record';
import { compileStacks, type CompiledStack } from './compile-stacks';
import { fieldsOf } from './fields';
import type { BlueprintContents } from './files';
import type { Inputs } from './inputs';
import { nestsFiles } from './packaging';

export type ResolvedParameter = {
  name: string;
  label: string;
  /** The value in force, masked if it is a secret. */
  value: string;
  /** One that was not given is not sent, and AWS applies the default. */
  given: boolean;
  secret: boolean;
};

export interface Compiled {
  parameters: ResolvedParameter[];
  /** The values behind the masks, defaults included. A nested template's are at `path#Name`. */
  secrets: Inputs;
  /** Each after those that it needs. */
  stacks: CompiledStack[];
  /** By stack key, the templates that are not sent as their author wrote them. */
  bodies: Record<string, string>;
  /** The steps and probes. */
  tasks: Task[];
  actions: Task[];
}

/** Whether the blueprint can reach CloudFormation only through a bucket, whatever the inputs. */
export function isLargeTemplate({ stacks, templates }: BlueprintContents): boolean {
  return stacks.some(
    ({ file }) => nestsFiles(file, templates) || byteLength(file.text) > MAX_INLINE_TEMPLATE_BYTES,
  );
}

/** Says why a launch of such a blueprint cannot go ahead on a target. */
export function lacksBucket(targetName: string): string {
  const limit = MAX_INLINE_TEMPLATE_BYTES.toLocaleString('en');
  return `Nested templates and those over ${limit} bytes must go through S3, and the target ${targetName} has no template bucket.`;
}

export function valueInForce(parameter: Parameter, inputs: Inputs): string {
  return entryOf(inputs, parameter.name) ?? parameter.default ?? '';
}

/** The inputs that were given, as they may be shown. */
export function maskedInputs(parameters: readonly ResolvedParameter[]): Inputs {
  return Object.fromEntries(
    parameters.filter(({ given }) => given).map(({ name, value }) => [name, value]),
  );
}

/** The value of each input that has one, be it given or the default. */
export function inputsInForce(contents: BlueprintContents, inputs: Inputs): Map<string, string> {
  const defaults = fieldsOf(contents).flatMap(({ name, default: value }) =>
    value === undefined ? [] : [[name, value] as const],
  );
  return new Map([...defaults, ...Object.entries(inputs)]);
}

/**
 * Turns a blueprint and its checked inputs into what will be sent to CloudFormation. `facts` are the
 * values of its other references. The same arguments always give the same result.
 */
export function compile(
  contents: BlueprintContents,
  inputs: Inputs,
  place: Place,
  facts: Inputs = {},
): Compiled {
  const parameters = fieldsOf(contents);
  const inForce = inputsInForce(contents, inputs);
  const composition = compose(contents, factsOf(contents, inForce, facts), place);
  const { stacks, bodies } = compileStacks(composition, { inputs, inForce, place });
  const tasks = compileTasks(composition, stacks);
  return {
    parameters: parameters.map((parameter) => ({
      name: parameter.name,
      label: parameter.label,
      value: parameter.secret ? MASK : valueInForce(parameter, inputs),
      given: Object.hasOwn(inputs, parameter.name),
      secret: parameter.secret,
    })),
    secrets: Object.fromEntries([
      ...parameters
        .filter(({ secret }) => secret)
        .map((parameter) => [parameter.name, valueInForce(parameter, inputs)] as const),
      ...otherSecretDefaults(contents),
    ]),
    stacks,
    bodies,
    tasks: tasks.filter((task) => !isActionTask(task)),
    actions: tasks.filter(isActionTask),
  };
}

function otherSecretDefaults({ templates, stacks: [first] }: BlueprintContents) {
  return [...templates.values()].flatMap((file) =>
    secretDefaultsOf(file)
      .filter(([name]) => file !== first?.file || !takesInput(first, name))
      .map(([name, value]) => [`${file.path}#${name}`, value] as const),
  );
}

/** Without the hosts that a condition leaves out. */
function compileTasks({ tasks, facts }: Composition, stacks: CompiledStack[]): Task[] {
  const made = new Set(stacks.flatMap(({ resources }) => resources.map(pathOf)));
  return tasks.flatMap((task) => {
    const runs = task.runs
      .filter(({ host }) => !host || made.has(pathOf({ within: task.stack, logicalId: host })))
      .map(({ values, ...run }) => ({
        ...run,
        values: Object.fromEntries(
          Object.entries(values).map(([name, pieces]) => [name, wireOf(pieces, facts)]),
        ),
      }));
    return runs.length > 0 ? { ...task, runs } : [];
  });
}
