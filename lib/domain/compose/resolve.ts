import ipaddr from 'ipaddr.js';
import { fieldsOf } from '@/lib/domain/blueprint/fields';
import type { TemplateFile } from '@/lib/domain/blueprint/files';
import type { Remark } from '@/lib/domain/blueprint/manifest-finding';
import { PLACEHOLDERS } from '@/lib/domain/blueprint/placeholders';
import { ifSound } from '@/lib/domain/checks/model/budget';
import { dotted, numberOf } from '@/lib/domain/ipv4';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { closestName } from '@/lib/domain/spelling';
import { SECRET_ATTRIBUTES, secretNamesOf } from '@/lib/domain/template/no-echo';
import { referencesIn } from '@/lib/domain/template/references';
import { asMap, entryOf, type TemplatePath } from '@/lib/domain/template/types';
import { outputNamesOf, parameterNamesOf, type StackDeclaration } from './declarations';
import { betweenCommas, inputFact, inputsIn, knownText, type Piece } from './pieces';
import { namesIn, partsOf, type CopyRange } from './references';
import { copiesOf, noSuch, type Copy, type Group, type Setting } from './setting';

/** The kinds of place that hold references. Each can use all that those before it can. */
const PLACES = ['early', 'parameter', 'each', 'script', 'step'] as const;

/** Where a reference stands. */
export interface Scope {
  place: (typeof PLACES)[number];
  stack?: StackDeclaration;
  /** The resource that it is for, as written. */
  resource?: string;
  copy?: Copy;
  /** Whether the value goes to a `NoEcho` parameter. */
  takesSecrets?: boolean;
}

/** A reference that leads nowhere. `part` is the name at fault. */
export class BadReference extends Error {
  constructor(
    readonly remark: Remark,
    readonly part?: string,
  ) {
    super(remark.message);
  }
}

interface Asked {
  setting: Setting;
  scope: Scope;
  text: string;
  /** Those after the first. */
  names: string[];
  range?: CopyRange;
}

const code = 'manifest_reference';
const refuse = (message: string, suggestion?: string) =>
  new BadReference({ code, message, suggestion });

function among(lack: string, name: string | undefined, names: readonly string[]): string {
  if (name !== undefined && names.includes(name)) return name;
  if (name === undefined)
    throw refuse(`This needs a name after a dot, such as ${names[0] ?? 'Name'}.`);
  throw new BadReference({ code, ...noSuch(lack, name, names) }, name);
}

const PLAIN_ATTRIBUTE = /^((Private|Public)(Ip|DnsName)|AvailabilityZone|CidrBlock|GroupId)$/;
const PLAIN_REF =
  /^AWS::(EC2::(Instance|Subnet|VPC|Volume|SecurityGroup|EIP)|SecretsManager::Secret)$/;
const SECRET_TYPE = 'AWS::SecretsManager::Secret';

/** By its first name: the first place in which a reference works, and what it stands for. */
const KINDS: Record<string, [Scope['place'], (asked: Asked) => Piece[]]> = {
  inputs: ['early', input],
  uses: ['early', usedOutput],
  lookups: [
    'early',
    ({ setting, names }) => {
      const lookups = Object.keys(setting.contents.manifest.lookups ?? {});
      return [
        { fact: `lookups.${among('The blueprint has no lookup', names.join('.'), lookups)}` },
      ];
    },
  ],
  stacks: ['parameter', ofStack],
  index: ['each', (asked) => [String(ownCopy(asked).index)]],
  count: ['each', (asked) => [String(ownCopy(asked).group.copies)]],
  resources: ['each', ofResource],
  stack: [
    'each',
    ({ names }) => {
      among('A stack has nothing', names.join('.'), ['name']);
      return [{ expression: { Ref: 'AWS::StackName' }, isPlain: true }];
    },
  ],
  logicalId: [
    'each',
    ({ scope: { resource, copy } }) => {
      if (!resource) throw refuse('{{ logicalId }} needs a resource, and this is on none.');
      return [resource + (copy?.index ?? '')];
    },
  ],
  each: ['script', byCopy],
  secrets: ['script', secretArn],
  outputs: ['step', (asked) => outputOf(asked, ownStack(asked), asked.names.join('.'))],
};

export function isKnownKind(text: string): boolean {
  const [kind = ''] = namesIn(text).names;
  return Object.hasOwn(KINDS, kind) || PLACEHOLDERS.some((known) => known === text);
}

/** What one reference stands for. Throws a `BadReference`. */
export function resolve(setting: Setting, text: string, scope: Scope): Piece[] {
  if (PLACEHOLDERS.some((known) => known === text)) return [{ fact: text }];
  if (text.startsWith('{{')) throw refuse(`${text} is not closed.`, 'End it with }}');
  if (/[^\w.[\]*-]/.test(text))
    throw refuse(`{{ ${text} }} is more than a name. A reference cannot calculate or filter.`);
  const {
    names: [kind = '', ...names],
    range,
  } = namesIn(text);
  const [firstPlace, resolver] = entryOf(KINDS, kind) ?? [];
  if (!firstPlace || !resolver) throw unknownKind(setting, scope, text, kind);
  if (PLACES.indexOf(scope.place) < PLACES.indexOf(firstPlace))
    throw refuse(`{{ ${text} }} cannot be used here, only ${WORKS_IN[firstPlace]}.`);
  if (range && kind !== 'resources' && kind !== 'each')
    throw refuse(`Only resources and "each" have copies to pick from, and ${kind} has none.`);
  return resolver({ setting, scope, text, names, range });
}

const WORKS_IN = {
  early: 'in blueprint.yaml',
  parameter: 'in parameters, scripts and steps',
  each: 'under "each", and in scripts and steps',
  script: 'in scripts and steps',
  step: 'in steps and probes',
};

/** A value in the manifest. What is wrong with it is reported, and stands as something unknown. */
export function resolveValue(
  setting: Setting,
  text: string,
  at: TemplatePath,
  scope: Scope,
): Piece[] {
  return partsOf(text).flatMap((part) => {
    if (typeof part === 'string') return part;
    try {
      return resolve(setting, part.text, scope);
    } catch (error) {
      if (!(error instanceof BadReference)) throw error;
      setting.atValue(at, error.remark, error.part ?? part.text);
      return { fact: part.text };
    }
  });
}

function unknownKind({ contents }: Setting, { stack }: Scope, text: string, kind: string) {
  const inputs = fieldsOf(contents).map(({ name }) => name);
  const resources = stack?.file.resources.map(({ logicalId }) => logicalId) ?? [];
  const meantKind = closestName(kind, Object.keys(KINDS));
  const meant =
    closestName(text, PLACEHOLDERS) ??
    (inputs.includes(kind) ? `inputs.${text}` : undefined) ??
    (resources.includes(kind) ? `resources.${text}` : undefined) ??
    (meantKind && meantKind + text.slice(kind.length));
  const message = `The portal has no value for {{ ${text} }}. ${meant ? `Did you mean ${meant}?` : `To keep it as text, write {{! ${text} }}.`}`;
  return new BadReference({ code, message, suggestion: meant, replacement: meant });
}

function refuseSecret({ scope }: Asked, what: string): void {
  if (scope.takesSecrets) return;
  const isForHost = scope.place === 'script' || scope.place === 'step';
  throw new BadReference({
    code: 'manifest_secret',
    message: `${what} is a secret, and here it would be in the open.`,
    suggestion: isForHost
      ? `Keep it in an ${SECRET_TYPE}, and write {{ secrets.ItsLogicalId }}`
      : 'Give it only to a parameter with NoEcho',
  });
}

function input(asked: Asked): Piece[] {
  const { contents, secretInputs } = asked.setting;
  const inputs = fieldsOf(contents).map(({ name }) => name);
  const name = among('The blueprint has no input', asked.names.join('.'), inputs);
  if (secretInputs.has(name)) refuseSecret(asked, `The input ${name}`);
  return [{ fact: inputFact(name) }];
}

function usedOutput({ setting, text, names: [name, ...rest] }: Asked): Piece[] {
  const output = rest.join('.');
  among(
    'The blueprint uses no environment',
    name,
    Object.keys(setting.contents.manifest.uses ?? {}),
  );
  if (!output) throw refuse(`Name one of its outputs, as in {{ ${text}.VpcId }}.`);
  const environment = setting.facts.get(`uses.${name}`);
  if (environment === undefined || setting.facts.has(text)) return [{ fact: text }];

  const prefix = `uses.${name}.`;
  const outputs = [...setting.facts.keys()].flatMap((key) =>
    key.startsWith(prefix) ? key.slice(prefix.length) : [],
  );
  const lack = noSuch(`The environment ${environment} has no unmasked output`, output, outputs);
  throw new BadReference({ code, ...lack, input: name }, output);
}

function ofStack(asked: Asked): Piece[] {
  const { stacks } = asked.setting.contents;
  const [key, ...rest] = asked.names;
  const name = among(
    'The blueprint has no stack',
    key,
    stacks.flatMap((each) => each.name || []),
  );
  const stack = stacks.find((each) => each.name === name) as StackDeclaration;
  return rest.length > 0 ? outputOf(asked, stack, rest.join('.')) : [{ stack: stack.within ?? '' }];
}

function outputOf(asked: Asked, { file, within }: StackDeclaration, name: string): Piece[] {
  // A transform can add outputs that are written nowhere.
  const isOpen = outputNamesOf(file).some((each) => each.startsWith('Fn::'));
  if (!isOpen) among(`${file.path} has no output`, name, outputNamesOf(file));
  const key = pathOf({ within, logicalId: name });
  const isMasked = entryOf(asked.setting.contents.manifest.outputs ?? {}, key)?.masked;
  if (isMasked || holdsSecret(file, name)) refuseSecret(asked, `The output ${key}`);
  return [{ stack: within ?? '', output: name }];
}

function holdsSecret(file: TemplateFile, output: string): boolean {
  const { Value } = asMap(entryOf(asMap(file.root.Outputs), output));
  const secrets = secretNamesOf(file);
  return (ifSound(() => referencesIn(Value)) ?? []).some(({ name, attribute }) => {
    const type = file.resources.find(({ logicalId }) => logicalId === name)?.type;
    return secrets.includes(name) || SECRET_ATTRIBUTES.has(`${type} ${attribute}`);
  });
}

function ownStack({ scope, text }: Asked): StackDeclaration {
  if (scope.stack) return scope.stack;
  throw refuse(
    `{{ ${text} }} does not say which stack it means.`,
    'Use stacks.KEY.Output, or add "on:"',
  );
}

function ownCopy({ scope, text }: Asked): Copy {
  if (scope.copy) return scope.copy;
  throw refuse(`{{ ${text} }} works only for a resource that has a count.`);
}

/** The copies that a range names. Without one it is the reference's own. */
export function copiesIn(group: Group, range: CopyRange | undefined, own?: Copy): Copy[] {
  const [lead] = group.members;
  if (!range) {
    if (own?.group === group) return [own];
    throw refuse(
      `${lead} has a count, so say which copy this means.`,
      'Put [1] after the name for the first, or [*] for all',
    );
  }
  if (range.from < 1 || range.to < range.from)
    throw refuse('Copies count from 1, and a range goes upward.');
  if (range.isOne && range.from > group.copies) {
    const message = `There is no ${lead}${range.from}, since the count is ${group.copies}.`;
    throw new BadReference({ code, message, input: group.input });
  }
  return copiesOf(group).slice(range.from - 1, range.to);
}

function ofResource(asked: Asked): Piece[] {
  const {
    setting,
    scope,
    range,
    names: [name, ...rest],
  } = asked;
  const stack = ownStack(asked);
  const { resources, path } = stack.file;
  const id = among(
    `${path} has no resource`,
    name,
    resources.map(({ logicalId }) => logicalId),
  );
  const group = setting.groupOf(stack, id);
  if (range && !group) throw refuse(`${id} has no count, so it has no copies to pick from.`);
  const ids = group ? copiesIn(group, range, scope.copy).map(({ index }) => id + index) : [id];
  if (scope.place === 'script' && ids.includes(`${scope.resource}${scope.copy?.index ?? ''}`))
    throw refuse(
      `The UserData of ${scope.resource} cannot refer to ${scope.resource} itself, which does not exist yet.`,
      'Fix the value under "each", read it on the host, or use a step',
    );

  const attribute = rest.join('.');
  const type = resources.find(({ logicalId }) => logicalId === id)?.type ?? '';
  if (SECRET_ATTRIBUTES.has(`${type} ${attribute}`)) refuseSecret(asked, `${id}.${attribute}`);
  const isPlain = attribute
    ? PLAIN_ATTRIBUTE.test(attribute) && type.startsWith('AWS::EC2::')
    : PLAIN_REF.test(type);
  return betweenCommas(
    ids.map((each): Piece[] => [
      { expression: attribute ? { 'Fn::GetAtt': [each, attribute] } : { Ref: each }, isPlain },
    ]),
  );
}

function secretArn(asked: Asked): Piece[] {
  const { file } = ownStack(asked);
  const secrets = file.resources.filter(({ type }) => type === SECRET_TYPE);
  const parameters = parameterNamesOf(file).filter((each) => !asked.setting.secretInputs.has(each));
  const name = asked.names.join('.');
  if (parameters.includes(name)) return [{ expression: { Ref: name }, isPlain: false }];
  among(
    `${file.path} has no ${SECRET_TYPE}`,
    name,
    secrets.map(({ logicalId }) => logicalId),
  );
  return ofResource(asked);
}

function byCopy(asked: Asked): Piece[] {
  const { setting, scope, range, names } = asked;
  const stack = ownStack(asked);
  const known = (setting.groups.get(stack) ?? []).flatMap(({ each }) => Object.keys(each));
  const name = among('No count has a value', names.join('.'), known);
  const copies = copiesIn(setting.groupOf(stack, name) as Group, range, scope.copy);
  return betweenCommas(copies.map((copy) => valueOfCopy(setting, stack, name, copy)));
}

/** What a name under `each` comes to for one copy. */
export function valueOfCopy(
  setting: Setting,
  stack: StackDeclaration,
  name: string,
  copy: Copy,
): Piece[] {
  const { group, index } = copy;
  const [written = '', at] = [entryOf(group.each, name), [...group.at, 'each', name]];
  if (typeof written === 'string')
    return resolveValue(setting, written, at, {
      place: 'each',
      stack,
      copy,
      resource: group.members[0],
    });

  const firstAt = [...at, 'firstAddress'];
  const pieces = resolveValue(setting, written.firstAddress, firstAt, { place: 'early' });
  const first = knownText(pieces, setting.facts)?.trim();
  if (first !== undefined && ipaddr.IPv4.isValidFourPartDecimal(first))
    return [dotted(numberOf(ipaddr.IPv4.parse(first)) + index - 1)];
  if (first !== undefined) {
    const message = `The first address of ${name} must be an IPv4 address, such as 10.0.1.11.`;
    setting.atValue(firstAt, { code: 'manifest_value', message, input: inputsIn(pieces)[0] });
  }
  return [{ fact: `each.${name}.${index}` }];
}
