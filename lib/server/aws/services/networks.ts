import {
  paginateDescribeInternetGateways,
  paginateDescribeNatGateways,
  paginateDescribeNetworkAcls,
  paginateDescribeRouteTables,
  paginateDescribeSecurityGroups,
  paginateDescribeSubnets,
  paginateDescribeVpcs,
  type EC2Client,
  type Tag,
} from '@aws-sdk/client-ec2';
import type { Findable, FindableKind } from '@/lib/domain/compose/findable';
import type { ClientConfig } from '../session';
import { withEc2 } from './ec2';

type Kind = Exclude<FindableKind, 'hosted_zone'>;

/** The most that the strictest of these calls puts on a page. */
const pageSize = 100;

function findable(id = '', Tags: Tag[] = [], otherName?: string | false): Findable {
  const tags = Object.fromEntries(Tags.map(({ Key = '', Value = '' }) => [Key, Value]));
  return {
    id,
    tags,
    names: [tags.Name, otherName].filter((name): name is string => Boolean(name)),
  };
}

/** In a filter, `*` and `?` are wildcards. */
const filter = (Name: string, value: string) => [
  { Name, Values: [value.replace(/[*?\\]/g, '\\$&')] },
];

/** Names and tags are compared by the portal, which needs the others anyway to list the candidates. */
const READERS: Record<Kind, (client: EC2Client, vpcId: string) => AsyncGenerator<Findable[]>> = {
  async *vpc(client) {
    for await (const { Vpcs = [] } of paginateDescribeVpcs({ client, pageSize }, {}))
      yield Vpcs.map(({ VpcId, Tags, IsDefault }) => findable(VpcId, Tags, IsDefault && 'default'));
  },
  async *subnet(client, vpcId) {
    const Filters = filter('vpc-id', vpcId);
    for await (const { Subnets = [] } of paginateDescribeSubnets({ client, pageSize }, { Filters }))
      yield Subnets.map(({ SubnetId, Tags }) => findable(SubnetId, Tags));
  },
  async *security_group(client, vpcId) {
    const Filters = filter('vpc-id', vpcId);
    for await (const { SecurityGroups = [] } of paginateDescribeSecurityGroups(
      { client, pageSize },
      { Filters },
    ))
      yield SecurityGroups.map(({ GroupId, Tags, GroupName }) =>
        findable(GroupId, Tags, GroupName),
      );
  },
  async *route_table(client, vpcId) {
    const Filters = filter('vpc-id', vpcId);
    for await (const { RouteTables = [] } of paginateDescribeRouteTables(
      { client, pageSize },
      { Filters },
    ))
      yield RouteTables.map(({ RouteTableId, Tags }) => findable(RouteTableId, Tags));
  },
  async *network_acl(client, vpcId) {
    const Filters = filter('vpc-id', vpcId);
    for await (const { NetworkAcls = [] } of paginateDescribeNetworkAcls(
      { client, pageSize },
      { Filters },
    ))
      yield NetworkAcls.map(({ NetworkAclId, Tags }) => findable(NetworkAclId, Tags));
  },
  async *internet_gateway(client, vpcId) {
    const Filters = filter('attachment.vpc-id', vpcId);
    for await (const { InternetGateways = [] } of paginateDescribeInternetGateways(
      { client, pageSize },
      { Filters },
    ))
      yield InternetGateways.map(({ InternetGatewayId, Tags }) =>
        findable(InternetGatewayId, Tags),
      );
  },
  async *nat_gateway(client, vpcId) {
    // A deleted one stays listed for about an hour.
    const Filter = [
      ...filter('vpc-id', vpcId),
      { Name: 'state', Values: ['pending', 'available'] },
    ];
    for await (const { NatGateways = [] } of paginateDescribeNatGateways(
      { client, pageSize },
      { Filter },
    ))
      yield NatGateways.map(({ NatGatewayId, Tags }) => findable(NatGatewayId, Tags));
  },
};

export function listNetworkParts(
  config: ClientConfig,
  kind: Kind,
  vpcId = '',
): Promise<Findable[]> {
  return withEc2(config, async (ec2) => {
    const all: Findable[] = [];
    for await (const page of READERS[kind](ec2, vpcId)) all.push(...page);
    return all;
  });
}
