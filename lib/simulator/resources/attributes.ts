import { createHash } from 'node:crypto';
import { EvaluationError, type Value } from '@/lib/domain/template/evaluation';
import { partitionOf } from '@/lib/domain/template/place';
import { isCustomResource } from '@/lib/domain/template/signals';
import { asMap, entryOf, type TemplateValue } from '@/lib/domain/template/types';
import type { Identity, Resource } from '../state/types';
import { isNestedOutput, partsOf, specOf } from './spec';

/** Templates select from list attributes, such as a zone's four name servers. */
const LIST_POSITIONS = [0, 1, 2, 3];

/** What `Fn::GetAtt` gives: the model's answer, a property of that name, or a plausible value. */
export function attributeOf(
  resource: Resource,
  identity: Identity,
  attribute: string,
  region: string,
): Value {
  const property = attribute
    .split('.')
    .reduce<TemplateValue | undefined>((map, key) => entryOf(asMap(map), key), resource.properties);
  const known =
    entryOf(identity.attributes, attribute) ??
    (isCustomResource(resource.type) ? undefined : (property as Value | undefined));
  if (known !== undefined) return known;
  if (isNestedOutput(resource.type, attribute)) {
    const output = attribute.slice('Outputs.'.length);
    throw new EvaluationError(`Output '${output}' not found in stack '${identity.physicalId}'`);
  }

  const plausible = (name: string, position = 0) =>
    plausibleValue(resource.type, identity, name, region, position);
  const singular = attribute.replace(/(?<=ss)es$|s$/, '');
  return specOf(resource.type)?.listAttributes.includes(attribute)
    ? LIST_POSITIONS.map((position) => plausible(singular, position))
    : plausible(attribute);
}

/** Judges by the attribute's name. The same resource always gives the same answer. */
function plausibleValue(
  type: string,
  identity: Identity,
  name: string,
  region: string,
  position: number,
): string {
  const { service, noun } = partsOf(type);
  const digest = createHash('sha256').update(`${identity.arn} ${name} ${position}`).digest();
  const id = digest.toString('hex').slice(0, 12);
  const host = `${id}.${service}.${region}.${partitionOf(region).urlSuffix}`;
  const own = name.replace(noun, '').toLowerCase();

  if (name === specOf(type)?.refField) return identity.physicalId;
  if (own === 'arn') return identity.arn;
  if (own === 'name') return identity.name;
  if (own === 'id' && !identity.physicalId.startsWith('arn:')) return identity.physicalId;

  const guesses: [RegExp, string][] = [
    [/arn$/i, `${identity.arn}/${id}`],
    [/ur[li]$/i, `https://${host}`],
    [/(Ip|IpAddress)$/, `172.31.${digest.readUInt8(0) % 48}.${4 + (digest.readUInt8(1) % 250)}`],
    [/(endpoint|address|dns|dnsname|domainname|host|hostname|nameserver)$/i, host],
    [/Port$/, '443'],
    [/ZoneId$|ZoneNameId$/i, `Z${id.toUpperCase()}`],
    [/AvailabilityZone$/, `${region}a`],
    [/(Version|Number|Count|Revision)$/, '1'],
    [/(Status|State)$/, 'ACTIVE'],
    [/Name$/, identity.name],
  ];
  return guesses.find(([ending]) => ending.test(name))?.[1] ?? id;
}
