import { fieldsOf } from '@/lib/domain/blueprint/fields';
import type { Finding } from '@/lib/domain/finding';
import type { Environment } from './model/environment';
import { find, isActive, sketchOf, type Expression } from './model/expression';
import { inputsBehind, textOf, type Sketch } from './model/sketch';
import type { Resource } from './model/stack';
import { on, severityIn } from './remarks';
import { ONE_PER_REGION, UNIQUE_NAMES, type UniqueName } from './unique-names';

/** Something that an environment takes for itself, so that no other can have it. */
interface Claim {
  /** The same for two claims that collide. */
  key: string;
  finding(): Finding;
}

const OWN_NAME = '{{ owner.handle }}-{{ environment.name }}';
/** Values that must be unique, and that a stack's name cannot go into. */
const NOT_A_NAME = /^(CidrBlock|Port|Priority|PrivateIpAddress|Url)$/;
const MAX_QUOTED_LENGTH = 80;

/** "Can two people launch this?": what two environments on one target would both take. */
export function* checkSharedNames(one: Environment, other: Environment): Generator<Finding> {
  const claims = claimsOf(one);
  if (claims.length === 0) return;
  const taken = new Set(claimsOf(other).map(({ key }) => key));
  for (const claim of claims) if (taken.has(claim.key)) yield claim.finding();
}

/** The names that two copies of one resource would both take. */
export function* checkRepeatedNames(environment: Environment): Generator<Finding> {
  const copies = new Map(
    environment.composition.stacks.map(({ file, origins }) => [file, origins]),
  );
  if ([...copies.values()].every(({ size }) => size === 0)) return;
  const judge = inputJudge(environment);
  const taken = new Set<string>();
  for (const resource of environment.resources) {
    const { type, logicalId } = resource.declaration;
    const origin = copies.get(resource.stack.file)?.get(logicalId);
    // An address that is used twice has a finding of its own.
    const names = (UNIQUE_NAMES.get(type) ?? []).filter(({ path }) => path !== 'PrivateIpAddress');
    for (const unique of origin ? names : []) {
      for (const { key, written } of nameClaims(resource, unique, judge)) {
        if (taken.has(key)) {
          yield on(written, {
            severity: severityIn(resource.stack, written.guard),
            code: 'name_repeated',
            message: `The copies of ${origin?.logicalId} would all have the same ${unique.path}.`,
            suggestion: 'Take it from a parameter under "each" that holds {{ index }}',
          });
        }
        taken.add(key);
      }
    }
  }
}

function claimsOf(environment: Environment): Claim[] {
  const judge = inputJudge(environment);
  const outputs = environment.stacks.flatMap(({ outputs }) => [...outputs.values()]);
  return [
    ...environment.resources.flatMap((resource) => [
      ...regionClaims(resource),
      ...(UNIQUE_NAMES.get(resource.declaration.type) ?? []).flatMap((unique) =>
        nameClaims(resource, unique, judge),
      ),
    ]),
    ...outputs.filter(isActive).flatMap((output) => exportClaims(output, output.name, judge)),
  ];
}

type Judge = ReturnType<typeof inputJudge>;

function inputJudge({ contents, inputs }: Environment) {
  const parameters = new Map(fieldsOf(contents).map((each) => [each.name, each]));
  const hasChoices = (input: string) => parameters.get(input)?.choices !== undefined;
  return {
    /** An input without a default is whatever each person types, unless it has a few choices. */
    isSettled: (name: Sketch) =>
      Boolean(name.identity) &&
      inputsBehind([name]).every((input) => inputs.has(input) || hasChoices(input)),
    /** An input whose default could set each environment's name apart. */
    inputFor: (name: Sketch) =>
      name.inputs.findLast(
        (input) => !hasChoices(input) && parameters.get(input)?.type === 'String',
      ),
  };
}

function nameClaims(resource: Resource, unique: UniqueName, judge: Judge) {
  const { type, logicalId } = resource.declaration;
  return find(resource, `Properties.${unique.path}`).flatMap((written) => {
    const name = sketchOf(written);
    const parents = unique.within.flatMap((path) => find(resource, `Properties.${path}`));
    const identities = parents.map((parent) => sketchOf(parent).identity);
    if (!judge.isSettled(name) || identities.includes(undefined)) return [];

    const property = unique.path.replaceAll('.*', '');
    const scope = parents[0] ? ` that share its ${parents[0].at.findLast(isPropertyName)}` : '';
    const input = judge.inputFor(name);
    const isSecret = name.isSecret || type === 'AWS::ApiGateway::ApiKey';
    const finding = () =>
      on(written, {
        severity: 'warning',
        code: 'name_shared',
        message: `Two environments${scope} would collide: the ${property} of ${logicalId} is ${sameIn(written, { ...name, isSecret }, input)}.`,
        suggestion: nameFix(property, unique, input),
      });
    return { key: [type, unique.path, name.identity, ...identities].join('\n'), finding, written };
  });
}

function nameFix(property: string, { isOptional }: UniqueName, input: string | undefined): string {
  const isName = !NOT_A_NAME.test(property);
  if (isOptional && !(input && isName)) return `Remove ${property}, and AWS picks a unique one`;
  if (!isName) return 'Take it from an input without a default';
  return stackNameFix(input);
}

function stackNameFix(input: string | undefined): string {
  const fix = 'Put ${AWS::StackName} in it with Fn::Sub';
  return input ? `${fix}, or give ${input} the default "${OWN_NAME}" in blueprint.yaml` : fix;
}

function exportClaims(output: Expression, outputName: string, judge: Judge): Claim[] {
  return find(output, 'Export.Name').flatMap((written) => {
    const name = sketchOf(written);
    if (!judge.isSettled(name)) return [];
    const input = judge.inputFor(name);
    const finding = () =>
      on(written, {
        severity: 'warning',
        code: 'export_shared',
        message: `Two environments would collide: the export name of ${outputName} is ${sameIn(written, name, input)}.`,
        suggestion: input ? stackNameFix(input) : `Name it !Sub \${AWS::StackName}-${outputName}`,
      });
    return { key: `Export\n${name.identity}`, finding };
  });
}

function regionClaims(resource: Resource): Claim[] {
  const { type, logicalId } = resource.declaration;
  if (!ONE_PER_REGION.has(type)) return [];
  return find(resource, 'Type').map((written) => ({
    key: type,
    finding: () =>
      on(written, {
        severity: 'warning',
        code: 'one_per_region',
        message: `Two environments would collide: an account can have only one ${type} in a region.`,
        suggestion: `Move ${logicalId} to a blueprint that is launched once`,
      }),
  }));
}

/** Only what the author wrote out is quoted, since the rest was filled in with samples. */
function sameIn({ value }: Expression, name: Sketch, input: string | undefined): string {
  const text = textOf(name) ?? '';
  if (input) return `the same in both, unless somebody changes ${input}`;
  const isQuoted = typeof value !== 'object' && !name.isSecret && text.length <= MAX_QUOTED_LENGTH;
  return isQuoted ? `"${text}" in both` : 'the same in both';
}

function isPropertyName(step: string | number): boolean {
  return typeof step === 'string' && !step.startsWith('Fn::');
}
