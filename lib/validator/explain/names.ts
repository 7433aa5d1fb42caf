import type { Finding } from '@/lib/domain/finding';
import { closestName } from '@/lib/domain/spelling';
import { markOf } from '@/lib/domain/template/position';
import { asText } from '@/lib/domain/template/types';
import type { Report } from '../engine/report';
import { resourceTypes } from '../shapes';
import { valueAt } from '../tree';
import { typeOf, type Subject } from './subject';
import { baseOf, findingOn, keyToken, misspelt, quote, scalarToken } from './tokens';

const AWS_PARAMETER_TYPES = [
  'AvailabilityZone::Name',
  'Image::Id',
  'Instance::Id',
  'KeyPair::KeyName',
  'Subnet::Id',
  'SecurityGroup::GroupName',
  'SecurityGroup::Id',
  'Volume::Id',
  'VPC::Id',
].map((name) => `AWS::EC2::${name}`);
const PARAMETER_TYPES = ['String', 'Number', 'AWS::Route53::HostedZone::Id', ...AWS_PARAMETER_TYPES]
  .flatMap((type) => [type, `List<${type}>`])
  .concat('CommaDelimitedList')
  .flatMap((type) => [type, `AWS::SSM::Parameter::Value<${type}>`]);
const FUNCTIONS = [
  'And',
  'Base64',
  'Cidr',
  'Equals',
  'FindInMap',
  'GetAtt',
  'GetAZs',
  'If',
  'ImportValue',
  'Join',
  'Length',
  'Not',
  'Or',
  'Ref',
  'Select',
  'Split',
  'Sub',
  'ToJsonString',
  'Transform',
];

export function unknownResourceType({ file }: Subject, report: Report): Finding[] {
  const type = typeOf(file, report.at[1]);
  const types = resourceTypes();
  if (!type || types.includes(type)) return [];
  const at = [...report.at.slice(0, 2), 'Type'];
  const noun = `::${type.split(':').at(-1)}`;
  const [namesake, another] = types.filter((each) => each.endsWith(noun));
  const words = misspelt(
    `There is no resource type ${quote(type)}.`,
    closestName(type, types) ?? (another ? undefined : namesake),
    "Look it up in AWS's resource type reference",
  );
  return [findingOn(file, at, scalarToken(file, at), { ...baseOf(report), ...words })];
}

export function unknownParameterType({ file }: Subject, report: Report): Finding[] {
  const type = asText(valueAt(file.root, report.at));
  if (!type) return [];
  const words = misspelt(
    `There is no parameter type ${quote(type)}.`,
    closestName(type, PARAMETER_TYPES),
    'Use String, Number, CommaDelimitedList or a type of AWS',
  );
  const token = scalarToken(file, report.at);
  return [findingOn(file, report.at, token, { ...baseOf(report), ...words })];
}

/** CloudFormation refuses a function that it does not know, so this is more than a warning. */
export function unknownFunction({ file }: Subject, { rule, at }: Report): Finding[] {
  const key = String(at.at(-1));
  if (!key.startsWith('Fn::')) return [];
  const name = key.slice('Fn::'.length);
  const meant = closestName(name, FUNCTIONS);
  const asKey = keyToken(file, at);
  const start = file.text.lastIndexOf(`!${name}`, markOf(file, at)?.start);
  const asTag = start < 0 ? undefined : { start, end: start + name.length + 1 };
  const spell = (each: string) => (!asKey ? `!${each}` : each === 'Ref' ? each : `Fn::${each}`);
  const words = misspelt(
    `There is no function ${asKey ? key : `!${name}`}.`,
    meant && spell(meant),
    asKey ? undefined : 'Put text that starts with ! in quotes',
  );
  return [findingOn(file, at, asKey ?? asTag, { severity: 'error', code: rule, ...words })];
}
