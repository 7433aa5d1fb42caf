import type { Parameter, ParameterGroup } from '@/lib/domain/template/parameters';
import { entryOf } from '@/lib/domain/template/types';
import { fieldsOf } from './fields';
import type { BlueprintContents } from './files';
import { tradeOf } from './imports';
import type { Lookup, LookupKind } from './lookup';

const KIND_OF_TYPE: Record<string, LookupKind> = {
  'AWS::EC2::AvailabilityZone::Name': 'zone',
  'AWS::EC2::KeyPair::KeyName': 'key_pair',
  'AWS::EC2::SecurityGroup::GroupName': 'security_group_name',
  'AWS::EC2::SecurityGroup::Id': 'security_group',
  'AWS::EC2::Subnet::Id': 'subnet',
  'AWS::EC2::VPC::Id': 'vpc',
};
const INSIDE_A_VPC: LookupKind[] = ['subnet', 'security_group', 'security_group_name'];
const ANYWHERE = { region: 'us-east-1', accountId: '', stackName: '' };

const known = new WeakMap<BlueprintContents, Map<string, Lookup>>();

/** By input. A secret has none, since a list would show it. */
export function lookupsOf(contents: BlueprintContents): ReadonlyMap<string, Lookup> {
  const lookups =
    known.get(contents) ??
    new Map([
      ...exportLookups(contents),
      ...typedLookups(contents.form),
      ...usedEnvironments(contents),
    ]);
  known.set(contents, lookups);
  return lookups;
}

function usedEnvironments({ manifest: { uses = {} } }: BlueprintContents): [string, Lookup][] {
  return Object.keys(uses).map((name) => [name, { kind: 'environment', dependsOn: [] }]);
}

function typedLookups(form: ParameterGroup[]): [string, Lookup][] {
  const vpcsIn = (parameters: Parameter[]) =>
    parameters.filter(({ type, secret }) => type === 'AWS::EC2::VPC::Id' && !secret);
  const allVpcs = vpcsIn(fieldsOf({ form }));
  return form.flatMap(({ parameters }) =>
    parameters.flatMap(({ name, itemType, secret }): [string, Lookup][] => {
      const kind = entryOf(KIND_OF_TYPE, itemType);
      if (!kind || secret) return [];
      const vpc = INSIDE_A_VPC.includes(kind) && vpcFor(name, allVpcs, vpcsIn(parameters));
      return [[name, { kind, dependsOn: vpc ? [vpc.name] : [] }]];
    }),
  );
}

/** The only VPC of the template or of the group, or else PeerVpcId for PeerSubnets. */
function vpcFor(name: string, all: Parameter[], inGroup: Parameter[]): Parameter | undefined {
  const namesakes = all.filter((vpc) => {
    const stem = vpc.name.toLowerCase().replace(/vpc(id)?/, '');
    return stem !== '' && name.toLowerCase().includes(stem);
  });
  return [all, namesakes, inGroup].find((vpcs) => vpcs.length === 1)?.[0];
}

function exportLookups(contents: BlueprintContents): [string, Lookup][] {
  const { imports } = tradeOf(contents, new Map(), ANYWHERE);
  const open = fieldsOf(contents).filter((p) => !p.secret);
  const openNames = new Set(open.map(({ name }) => name));
  return open.flatMap(({ name, type }): [string, Lookup][] => {
    const fed = imports.filter(({ feeds }) => feeds.some((f) => f.input === name && f.spelt));
    if (type !== 'String' || fed.length === 0) return [];
    const inputs = new Set(fed.flatMap(({ feeds }) => feeds.map(({ input }) => input)));
    const dependsOn = [...inputs].filter((other) => other !== name && openNames.has(other));
    return [[name, { kind: 'export', dependsOn }]];
  });
}
