import { isCustomResource } from '@/lib/domain/template/signals';
import { entryOf } from '@/lib/domain/template/types';
import { RESOURCE_TYPES_JSON } from '@/lib/generated/spec/resource-types';

/** What AWS's resource specification says of a type. */
export interface TypeSpec {
  identifiers: string[];
  /** The field that `Ref` gives. Without one, it gives all the identifiers, joined by `|`. */
  refField: string | undefined;
  arnTemplate: string | undefined;
  properties: string[];
  required: string[];
  /** The properties whose change always, or sometimes, takes a new physical resource. */
  replacing: string[];
  mayReplace: string[];
  tagProperty: string | undefined;
  /** `standard` for a list of keys and values, `asg` for a scaling group's list, or `map`. */
  tagForm: string | undefined;
  attributes: string[];
  listAttributes: string[];
}

export type Recreation = 'Never' | 'Conditionally' | 'Always';

type Field =
  | 'identifier'
  | 'ref'
  | 'arn'
  | 'properties'
  | 'required'
  | 'replacing'
  | 'mayReplace'
  | 'tags'
  | 'tagForm'
  | 'attributes'
  | 'lists';
type Row = Partial<Record<Field, string>>;

export const NESTED_STACK = 'AWS::CloudFormation::Stack';

const UNREADABLE =
  /^AWS::(CloudFormation::(Stack|WaitCondition|WaitConditionHandle|Macro)|IAM::(AccessKey|Policy|UserToGroupAddition)|Route53::RecordSet(Group)?|SNS::TopicPolicy|SQS::QueuePolicy)$/;

const CUSTOM = readRow({ required: 'ServiceToken' });
/** CloudFormation takes CDK's usage report, though the specification does not list it. */
const specs = new Map([['AWS::CDK::Metadata', readRow({ properties: 'Analytics Modules' })]]);
let table: Record<string, Row> | undefined;

/** Custom resources have no specification: any property and any attribute will do. */
export function specOf(type: string): TypeSpec | undefined {
  if (isCustomResource(type)) return CUSTOM;
  // These exist only for SAM's transform, which replaces them.
  if (type.startsWith('AWS::Serverless::')) return undefined;
  table ??= JSON.parse(RESOURCE_TYPES_JSON) as Record<string, Row>;
  const row = entryOf(table, type);
  if (row && !specs.has(type)) specs.set(type, readRow(row));
  return specs.get(type);
}

function readRow(row: Row): TypeSpec {
  const names = (field: Field) => row[field]?.split(' ') ?? [];
  return {
    identifiers: names('identifier'),
    refField: names('ref')[0] ?? (names('identifier').length > 1 ? undefined : row.identifier),
    arnTemplate: names('arn')[0],
    properties: names('properties'),
    required: names('required'),
    replacing: names('replacing'),
    mayReplace: names('mayReplace'),
    tagProperty: row.tags,
    tagForm: row.tagForm,
    attributes: names('attributes'),
    listAttributes: names('lists'),
  };
}

/** Only a custom resource's own code knows which changes make it answer with a new id. */
export function recreationOf(type: string, property: string): Recreation {
  if (isCustomResource(type)) return 'Conditionally';
  const { replacing = [], mayReplace = [] } = specOf(type) ?? {};
  if (replacing.includes(property)) return 'Always';
  return mayReplace.includes(property) ? 'Conditionally' : 'Never';
}

/** Whether AWS can read a resource back from its service, as drift detection and scans must. */
export function isReadable(type: string): boolean {
  return !UNREADABLE.test(type) && Boolean(specOf(type)?.identifiers.length);
}

export function isNestedOutput(type: string, attribute: string): boolean {
  return type === NESTED_STACK && attribute.startsWith('Outputs.');
}

/** Some types also give their properties as attributes, and the specification does not say which. */
export function hasAttribute(type: string, attribute: string): boolean {
  if (isCustomResource(type) || isNestedOutput(type, attribute)) return true;
  const { attributes = [], properties = [] } = specOf(type) ?? {};
  return attributes.includes(attribute) || properties.includes(attribute);
}

/** `AWS::SQS::Queue` is the `Queue` of the service `sqs`. */
export function partsOf(type: string): { service: string; noun: string } {
  const [, service = '', noun = service] = type.split('::');
  return { service: service.toLowerCase(), noun };
}
