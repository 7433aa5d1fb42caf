import { knownParameters } from '@/lib/domain/compose/compose';
import type { ComposedStack, Composition } from '@/lib/domain/compose/compose';
import { takesInput } from '@/lib/domain/compose/declarations';
import { inputFact, isFact, wireOf, type Wire } from '@/lib/domain/compose/pieces';
import { KEY_STACK, KEY_TEMPLATE, PUBLIC_KEY_PARAMETER } from '@/lib/domain/hosts/key-pair';
import { rootKeyOf } from '@/lib/domain/lifecycle/nested';
import { activeIn } from '@/lib/domain/template/active-resources';
import { byteLength, MAX_INLINE_TEMPLATE_BYTES } from '@/lib/domain/template/limits';
import { parametersOf, type Parameter } from '@/lib/domain/template/parameters';
import { parseTemplate } from '@/lib/domain/template/parse';
import type { Place } from '@/lib/domain/template/place';
import { inOrderOfNeed } from '@/lib/domain/timeline/plan';
import { capabilitiesOf, type Capability } from './capabilities';
import type { TemplateFile } from './files';
import type { Inputs } from './inputs';
import { nestingsOf } from './nesting';
import { nestsFiles, uploadsOf, type Upload } from './packaging';
import { plannedResources, sourceOf, type PlannedResource, type Source } from './plan';
import { timeoutMinutesOf } from './timeout';

export type CompiledStack = {
  key: string;
  /** The version's file that is sent, as its author wrote it, unless the revision has a body for it. */
  templatePath: string;
  /** Too large to send inline, or with nested files: it goes through the target's bucket. */
  large: boolean;
  /** Where it has nested files: those and then itself, with the paths in them that become URLs. */
  uploads?: Upload[];
  capabilities: Capability[];
  timeoutMinutes: number;
  /** The resources expected, nested ones included, as far as conditions can be decided offline. */
  resources: PlannedResource[];
  /** The parameters that are sent. Without this, they are the inputs that were given. */
  wiring?: Record<string, Wire>;
  /** The keys of the stacks that come first. */
  needs?: string[];
  /** Where `blueprint.yaml` declares it, if it is one of several. */
  source?: Source;
};

interface Launch {
  /** Those that were given, and the value of each. Both hold secrets. */
  inputs: Inputs;
  inForce: ReadonlyMap<string, string>;
  place: Place;
}

/** The fact that holds the public half of the environment's key. */
export const PUBLIC_KEY_FACT = 'environment.publicKey';
const KEY_STACK_MINUTES = 30;

export function compileStacks(composition: Composition, launch: Launch) {
  const compiled = composition.stacks.map((stack) => compileStack(composition, stack, launch));
  const needsKey = composition.stacks.some(({ needs }) => needs.includes(KEY_STACK));
  const all = [...(needsKey ? [keyStack(composition)] : []), ...compiled];
  const ordered = inOrderOfNeed(
    all.map((each) => ({ ...each, path: each.stack.key, needs: each.stack.needs })),
  );
  return {
    stacks: ordered.map(({ stack }) => stack),
    bodies: Object.fromEntries(all.flatMap(({ stack, body }) => (body ? [[stack.key, body]] : []))),
  };
}

function compileStack(
  { contents, facts }: Composition,
  composed: ComposedStack,
  launch: Launch,
): { stack: CompiledStack; body?: string } {
  const { templates, manifestFile } = contents;
  const {
    file,
    wires,
    origins,
    needs,
    declaration: { within, at },
  } = composed;
  // A condition may turn on a secret.
  const secrets = [...launch.inForce].map(([name, value]) => [inputFact(name), value] as const);
  const parameters = knownParameters(file, wires, new Map([...facts, ...secrets]));
  const scope = { place: launch.place, parameters };
  const body = composed.json && bodyOf(composed.json);
  const nests = nestsFiles(file, templates);
  const resources = plannedResources(file, templates, scope, within).map((resource) => {
    const origin = resource.within === within ? origins.get(resource.logicalId) : undefined;
    return origin ? { ...resource, copyOf: origin.logicalId } : resource;
  });
  const stack = {
    key: rootKeyOf(within),
    templatePath: file.path,
    large: nests || byteLength(body ?? file.text) > MAX_INLINE_TEMPLATE_BYTES,
    ...(nests && { uploads: uploadsOf({ template: body ? reread(file, body) : file, templates }) }),
    capabilities: capabilitiesOf(composed.declaration.file, templates),
    timeoutMinutes: timeoutMinutesOf(activeIn(file, scope).resources, file.path, templates),
    resources,
    wiring: wiringOf(composed, facts, launch),
    needs: needs.map(rootKeyOf),
    ...(within && manifestFile && { source: sourceOf(manifestFile, at) }),
  };
  return { stack, body };
}

/** Indented for those who read it in the console, unless that would cost it a trip through S3. */
function bodyOf(compact: string): string {
  const fits = (text: string) => byteLength(text) <= MAX_INLINE_TEMPLATE_BYTES;
  const indented = fits(compact) ? JSON.stringify(JSON.parse(compact), null, 2) : compact;
  return fits(indented) ? indented : compact;
}

/** With marks that point into the text that is sent, where its nested files' URLs must go. */
function reread({ path }: TemplateFile, body: string): TemplateFile {
  const template = parseTemplate(body);
  return { ...template, path, nestings: nestingsOf(path, template) };
}

/** An untouched default is left for AWS to apply. */
function wiringOf(
  { file, wires, declaration }: ComposedStack,
  facts: Composition['facts'],
  launch: Launch,
) {
  const isUntouched = ({ name, default: value }: Parameter) =>
    takesInput(declaration, name) &&
    wires.get(name)?.every((piece) => isFact(piece) && piece.fact === inputFact(name)) &&
    !Object.hasOwn(launch.inputs, name) &&
    value === launch.inForce.get(name);
  return Object.fromEntries(
    parametersOf(file).flatMap((parameter) => {
      const pieces = wires.get(parameter.name);
      return pieces && !isUntouched(parameter) ? [[parameter.name, wireOf(pieces, facts)]] : [];
    }),
  );
}

function keyStack({ facts }: Composition): { stack: CompiledStack; body: string } {
  const resources = Object.entries(KEY_TEMPLATE.Resources).map(([logicalId, { Type }]) => ({
    logicalId,
    resourceType: Type,
    within: KEY_STACK,
    needs: [],
  }));
  return {
    stack: {
      key: rootKeyOf(KEY_STACK),
      templatePath: `${KEY_STACK}.json`,
      large: false,
      capabilities: [],
      timeoutMinutes: KEY_STACK_MINUTES,
      resources,
      wiring: { [PUBLIC_KEY_PARAMETER]: [facts.get(PUBLIC_KEY_FACT) ?? ''] },
      needs: [],
    },
    body: JSON.stringify(KEY_TEMPLATE, null, 2),
  };
}
