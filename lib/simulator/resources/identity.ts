import type { ValueMap } from '@/lib/domain/template/evaluation';
import { partitionOf } from '@/lib/domain/template/place';
import { isCustomResource } from '@/lib/domain/template/signals';
import { entryOf } from '@/lib/domain/template/types';
import { ownLogGroups } from '../state/afterlife';
import { claimOf } from '../state/region';
import type { Stack } from '../state/stack';
import type { Identity, Resource } from '../state/types';
import { ResourceFailure, type Draft } from './model';
import { NETWORK_MODELS } from './network-models';
import { lower, upper } from './random';
import { SERVICE_MODELS } from './service-models';
import { partsOf, specOf } from './spec';

const MODELS = { ...NETWORK_MODELS, ...SERVICE_MODELS };
/** Names that are unique only within a VPC or a cluster. */
const LOCAL_NAMES = { 'AWS::EC2::SecurityGroup': 'GroupName', 'AWS::ECS::Service': 'ServiceName' };
const SUFFIX_LENGTH = 12;

/** Gives a resource its ids. Throws a `ResourceFailure` where AWS would refuse to make it. */
export function identify(stack: Stack, { logicalId, type, properties }: Resource): Identity {
  checkProperties(type, properties);
  const model = entryOf(MODELS, type) ?? {};
  const { service, noun } = partsOf(type);
  const { refField, identifiers = [], arnTemplate } = specOf(type) ?? {};
  const text = textIn(properties);

  const givenName = model.nameProperty
    ? text(model.nameProperty)
    : (text(`${noun}Name`) ?? text('Name'));
  const nameClaim = model.nameProperty && givenName && claimOf(type, givenName);
  const holder = nameClaim && stack.region.holderOf(nameClaim);
  if (holder) {
    throw new ResourceFailure(`${givenName} already exists in stack ${holder.stack.state.id}`);
  }
  const isFunctionsOwn =
    type === 'AWS::Logs::LogGroup' &&
    ownLogGroups(stack.region).some(({ name }) => name === givenName);
  if (isFunctionsOwn)
    throw new ResourceFailure(
      `Resource of type '${type}' with identifier '${givenName}' already exists.`,
    );

  const name = givenName ?? generatedName(stack.state.name, logicalId, type);
  const draft = draftOf(stack, name, properties);
  const described = model.describe?.(draft) ?? {};
  const refFields = refField ? [refField] : identifiers;
  const idField = refFields.find((field) => /.Id$/.test(field));
  const id = described.ref ?? (idField && (text(idField) ?? lower(12)));
  const arn =
    described.arn ??
    (arnTemplate
      ? fillArn(arnTemplate, draft, id ?? name)
      : draft.arn(service, `${noun.toLowerCase()}/${id ?? name}`));
  const valueOf = (field: string) =>
    text(field) ?? (field === idField ? id : /arn$/i.test(field) ? arn : name);
  return {
    physicalId: described.ref ?? (refFields.map(valueOf).join('|') || name),
    name,
    arn,
    attributes: described.attributes ?? {},
    claim: described.claim ?? (model.nameProperty && claimOf(type, name)),
    secret: described.secret,
  };
}

/** A resource's identity after an update in place. Throws where AWS would refuse the update. */
export function revise(
  stack: Stack,
  { type, properties }: Resource,
  identity: Identity,
  changed: string[],
): Identity {
  checkProperties(type, properties);
  const draft = draftOf(stack, identity.name, properties);
  return { ...identity, ...entryOf(MODELS, type)?.revise?.(draft, identity, changed) };
}

/** The name that the author chose, where no two resources of the type can have the same. */
export function customNameOf(type: string, properties: ValueMap): string | undefined {
  const property = namePropertyOf(type);
  return property && textIn(properties)(property);
}

export function namePropertyOf(type: string): string | undefined {
  const { identifiers: [identifier, another] = [], properties = [] } = specOf(type) ?? {};
  const isNamedByIt = !another && identifier?.endsWith('Name') && properties.includes(identifier);
  return (
    entryOf(MODELS, type)?.nameProperty ??
    entryOf(LOCAL_NAMES, type) ??
    (isNamedByIt ? identifier : undefined)
  );
}

function textIn(properties: ValueMap): Draft['text'] {
  return (property) => {
    const value = entryOf(properties, property);
    return typeof value === 'string' && value !== '' ? value : undefined;
  };
}

function checkProperties(type: string, properties: ValueMap): void {
  const { required = [], properties: known = [] } = specOf(type) ?? {};
  const missing = required.filter((name) => !Object.hasOwn(properties, name));
  if (missing.length > 0) {
    const faults = missing.map((name) => `The property {/${name}} is required`);
    throw new ResourceFailure(`Property validation failure: [${faults.join(', ')}]`);
  }
  const unknown = Object.keys(properties).filter((name) => !known.includes(name));
  if (unknown.length > 0 && !isCustomResource(type)) {
    throw new ResourceFailure(
      `Property validation failure: [Encountered unsupported properties in {/}: [${unknown.join(', ')}]]`,
    );
  }
}

/** Where the whole would be too long, the stack's name and the logical id give way alike. */
export function generatedName(stackName: string, logicalId: string, type: string): string {
  const model = entryOf(MODELS, type) ?? {};
  const room = (model.maxNameLength ?? 63) - SUFFIX_LENGTH - 2;
  const first = stackName.slice(0, Math.max(room - logicalId.length, Math.ceil(room / 2)));
  const name = `${first}-${logicalId.slice(0, room - first.length)}-${upper(SUFFIX_LENGTH)}`;
  return model.lowerCase ? name.toLowerCase() : name;
}

function draftOf({ region }: Stack, name: string, properties: ValueMap): Draft {
  const { name: partition, urlSuffix } = partitionOf(region.name);
  const arnIn = (regionName: string) => (service: string, resource: string) =>
    `arn:${partition}:${service}:${regionName}:${region.accountId}:${resource}`;
  return {
    region,
    name,
    properties,
    text: textIn(properties),
    arn: arnIn(region.name),
    globalArn: arnIn(''),
    domain: urlSuffix,
    regionalDomain: `${region.name}.${urlSuffix}`,
  };
}

function fillArn(template: string, { region, text }: Draft, id: string): string {
  const place = {
    Partition: partitionOf(region.name).name,
    Region: region.name,
    Account: region.accountId,
  };
  return template.replace(
    /\$\{(\w+)\}/g,
    (_variable, name: string) => entryOf(place, name) ?? text(name) ?? id,
  );
}
