import ipaddr from 'ipaddr.js';
import { fieldsOf } from '@/lib/domain/blueprint/fields';
import { PLACEHOLDERS } from '@/lib/domain/blueprint/placeholders';
import type { StackDeclaration } from '@/lib/domain/compose/declarations';
import { betweenCommas, inputsIn, knownText, type Piece } from '@/lib/domain/compose/pieces';
import { namesIn, partsOf } from '@/lib/domain/compose/references';
import type { Copy, Group, Setting } from '@/lib/domain/compose/setting';
import { dotted, numberOf } from '@/lib/domain/ipv4';
import { closestName } from '@/lib/domain/spelling';
import { entryOf, type TemplatePath } from '@/lib/domain/template/types';
import {
  BadReference,
  ownCopy,
  ownStack,
  PLACES,
  refuse,
  requireAmong,
  type Asked,
  type Scope,
} from './asked';
import { ofInput, ofLookup, usedOutput } from './of-inputs';
import { copiesIn, ofResource, secretArn } from './of-resources';
import { ofStack, outputOf } from './of-stacks';

const WORKS_IN = {
  early: 'in blueprint.yaml',
  parameter: 'in parameters, scripts and steps',
  each: 'under "each", and in scripts and steps',
  script: 'in scripts and steps',
  step: 'in steps and probes',
};

/** By its first name: the first place in which a reference works, and what it stands for. */
const KINDS: Record<string, [Scope['place'], (asked: Asked) => Piece[]]> = {
  inputs: ['early', ofInput],
  uses: ['early', usedOutput],
  lookups: ['early', ofLookup],
  stacks: ['parameter', ofStack],
  index: ['each', (asked) => [String(ownCopy(asked).index)]],
  count: ['each', (asked) => [String(ownCopy(asked).group.copies)]],
  resources: ['each', ofResource],
  stack: [
    'each',
    ({ names }) => {
      requireAmong('A stack has nothing', names.join('.'), ['name']);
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
  return new BadReference({ message, suggestion: meant, replacement: meant });
}

function byCopy(asked: Asked): Piece[] {
  const { setting, scope, range, names } = asked;
  const stack = ownStack(asked);
  const known = (setting.groups.get(stack) ?? []).flatMap(({ each }) => Object.keys(each));
  const name = requireAmong('No count has a value', names.join('.'), known);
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
  const written = entryOf(group.each, name) ?? '';
  const at = [...group.at, 'each', name];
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
