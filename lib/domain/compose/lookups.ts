import { fieldsOf } from '@/lib/domain/blueprint/fields';
import type { BlueprintContents } from '@/lib/domain/blueprint/files';
import type { Remark } from '@/lib/domain/blueprint/manifest-finding';
import { closestName } from '@/lib/domain/spelling';
import type { TemplatePath } from '@/lib/domain/template/types';
import { NOUNS, type Findable, type FindableKind } from './findable';
import { inputFact, inputsIn, knownText, type Facts, type Piece } from './pieces';
import { tokensIn } from './references';
import { resolveValue } from './resolve/resolve';
import { noSuch, type Setting } from './setting';
import type { LookupSettings } from './manifest-keys';

export interface Lookup {
  key: string;
  at: TemplatePath;
  kind: FindableKind;
  names: Piece[][];
  tags: [key: string, value: Piece[]][];
  /** Absent for what is in no VPC. */
  vpc?: Piece[];
}

const MAX_CANDIDATES = 15;

export const lookupFact = (key: string) => `lookups.${key}`;

/** A blueprint's lookups, those of VPCs first, since the others look inside them. */
export function lookupsIn(setting: Setting): Lookup[] {
  const lookups = Object.entries(setting.contents.manifest.lookups ?? {}).map(([key, written]) => {
    const at = ['lookups', key];
    const valueOf = (text: string, ...path: TemplatePath) => {
      if (/\{\{\s*lookups\./.test(text)) {
        const message = 'Only "in:" can name another lookup.';
        setting.atValue([...at, ...path], { code: 'manifest_reference', message });
      }
      return resolveValue(setting, text, [...at, ...path], { place: 'early' });
    };
    const { find: kind, name, tags = {} } = written;
    // A VPC has at most one.
    if (name === undefined && Object.keys(tags).length === 0 && kind !== 'internet_gateway')
      setting.atKey(at, { code: 'manifest_invalid', message: `${key} needs "name:" or "tags:".` });
    return {
      key,
      at,
      kind,
      names: Array.isArray(name)
        ? name.map((each, index) => valueOf(each, 'name', index))
        : name === undefined
          ? []
          : [valueOf(name, 'name')],
      tags: Object.entries(tags).map(([tag, text]): Lookup['tags'][number] => [
        tag,
        valueOf(text, 'tags', tag),
      ]),
      vpc: vpcOf(setting, key, written),
    };
  });
  return lookups.toSorted(
    (one, other) => Number(other.kind === 'vpc') - Number(one.kind === 'vpc'),
  );
}

function vpcOf(setting: Setting, key: string, lookup: LookupSettings): Piece[] | undefined {
  const at = ['lookups', key];
  const code = 'manifest_invalid';
  if (lookup.private !== undefined && lookup.find !== 'hosted_zone')
    setting.atKey([...at, 'private'], { code, message: 'Only a hosted zone can be private.' });
  if (lookup.find === 'vpc' || (lookup.find === 'hosted_zone' && !(lookup.private ?? lookup.in))) {
    const message = `A ${lookup.find === 'vpc' ? '' : 'public '}${NOUNS[lookup.find]} is in no VPC.`;
    if (lookup.in) setting.atKey([...at, 'in'], { code, message });
    return undefined;
  }

  const vpcs = vpcLookupsOf(setting.contents);
  const named = lookup.in?.replace(/^\{\{\s*lookups\.(\S+?)\s*\}\}$/, '$1');
  if (named !== undefined && (tokensIn(named).length > 0 || /^vpc-[0-9a-f]+$/.test(named)))
    return resolveValue(setting, named, [...at, 'in'], { place: 'early' });
  if (named !== undefined) {
    const remark = {
      code: 'manifest_reference',
      ...noSuch('The blueprint has no VPC lookup', named, vpcs),
    };
    if (!vpcs.includes(named)) setting.atValue([...at, 'in'], remark, named);
    return [{ fact: lookupFact(named) }];
  }

  const inputs = fieldsOf(setting.contents).filter(
    ({ type, secret }) => type === 'AWS::EC2::VPC::Id' && !secret,
  );
  const [only, another] =
    vpcs.length > 0 ? vpcs.map(lookupFact) : inputs.map(({ name }) => inputFact(name));
  if (!only || another) {
    setting.atKey(at, {
      code,
      message: `A ${NOUNS[lookup.find]} is looked up within its VPC, and ${key} does not say which.`,
      suggestion: `Add "in: ${vpcs[0] ?? "'{{ inputs.VpcId }}'"}"`,
    });
  }
  return [{ fact: only ?? '' }];
}

function vpcLookupsOf({ manifest: { lookups = {} } }: BlueprintContents): string[] {
  return Object.keys(lookups).filter((key) => lookups[key]?.find === 'vpc');
}

/** Gives the ids, between commas, or says why not. `things` are all of the kind in the lookup's VPC. */
export function findIn(
  lookup: Lookup,
  things: Findable[],
  facts: Facts,
): { ids: string } | { remark: Remark } {
  const textOf = (pieces: Piece[]) => knownText(pieces, facts)?.trim() ?? '';
  const tags = lookup.tags.map(([key, value]) => [key, textOf(value)] as const);
  const noun = NOUNS[lookup.kind];
  const where = lookup.vpc ? `in ${textOf(lookup.vpc)}` : 'on the target';
  const ids: string[] = [];
  for (const written of lookup.names.length > 0 ? lookup.names : [undefined]) {
    const typed = written && textOf(written);
    const name = lookup.kind === 'hosted_zone' ? typed?.toLowerCase().replace(/\.$/, '') : typed;
    const [match, ...others] = things.filter(
      (thing) =>
        (name === undefined || thing.names.includes(name)) &&
        tags.every(([key, value]) => thing.tags[key] === value),
    );
    if (match && others.length === 0) {
      ids.push(match.id);
      continue;
    }
    const wanted = [
      ...(name === undefined ? [] : [` called "${name}"`]),
      ...(tags.length > 0 ? [` tagged ${tags.map((tag) => tag.join('=')).join(' and ')}`] : []),
    ].join(' and');
    const [input] = inputsIn(
      [written ?? [], ...lookup.tags.map(([, value]) => value), lookup.vpc ?? []].flat(),
    );
    const meant =
      name &&
      closestName(
        name,
        things.flatMap(({ names }) => names),
      );
    const remark = match
      ? {
          code: 'lookup_ambiguous',
          message: `${lookup.key} needs one ${noun}${wanted} ${where}, and there are ${others.length + 1}: ${listed([match, ...others], tags)}.`,
          suggestion: 'Give it tags that only one of them has',
        }
      : {
          code: 'lookup_no_match',
          message: `${lookup.key} needs a ${noun}${wanted} ${where}, and there is none. ${things.length > 0 ? `The candidates are ${listed(things, tags)}.` : `There is no ${noun} at all.`}`,
          suggestion: meant === name ? undefined : meant,
        };
    return { remark: { ...remark, input } };
  }
  return { ids: ids.join(',') };
}

function listed(things: Findable[], tags: (readonly [string, string])[]): string {
  const shown = things
    .map(({ id, names: [name], tags: own }) => {
      const told = tags.flatMap(([key]) => (Object.hasOwn(own, key) ? `${key}=${own[key]}` : []));
      const details = [...(name ? [id] : []), ...told].join(', ');
      return `${name ?? id}${details && ` (${details})`}`;
    })
    .sort();
  const more = shown.length - MAX_CANDIDATES;
  return shown.slice(0, MAX_CANDIDATES).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
