import {
  DescribeAvailabilityZonesCommand,
  DescribeImagesCommand,
  DescribeInstancesCommand,
  DescribeKeyPairsCommand,
  EC2Client,
  GetConsoleOutputCommand,
  paginateDescribeInstances,
  paginateDescribeSecurityGroups,
  paginateDescribeSubnets,
  paginateDescribeVpcs,
  type Tag,
} from '@aws-sdk/client-ec2';
import type { ClientConfig } from '../session';
import type { Ec2Kind, Ec2Thing, Instance } from '../types';
import { using } from '../using';

/** The most that EC2 puts on a page. */
const pageSize = 1000;
const MAX_FILTER_VALUES = 200;

const nameIn = (tags: Tag[] = []) => tags.find(({ Key }) => Key === 'Name')?.Value || undefined;

const READERS: Record<Ec2Kind, (ec2: EC2Client) => AsyncGenerator<Ec2Thing>> = {
  async *Vpcs(ec2) {
    for await (const { Vpcs = [] } of paginateDescribeVpcs({ client: ec2, pageSize }, {})) {
      for (const { VpcId = '', Tags, CidrBlock, IsDefault } of Vpcs) {
        yield { id: VpcId, name: nameIn(Tags), facts: [CidrBlock], isDefault: IsDefault };
      }
    }
  },
  async *Subnets(ec2) {
    for await (const { Subnets = [] } of paginateDescribeSubnets({ client: ec2, pageSize }, {})) {
      for (const { SubnetId = '', Tags, VpcId, CidrBlock, AvailabilityZone } of Subnets) {
        const facts = [CidrBlock, AvailabilityZone];
        yield { id: SubnetId, name: nameIn(Tags), vpcId: VpcId, cidr: CidrBlock, facts };
      }
    }
  },
  async *SecurityGroups(ec2) {
    for await (const { SecurityGroups = [] } of paginateDescribeSecurityGroups(
      { client: ec2, pageSize },
      {},
    )) {
      for (const { GroupId = '', GroupName, Tags, VpcId } of SecurityGroups) {
        yield { id: GroupId, name: GroupName, vpcId: VpcId, facts: [nameIn(Tags)] };
      }
    }
  },
  async *KeyPairs(ec2) {
    const { KeyPairs = [] } = await ec2.send(new DescribeKeyPairsCommand());
    for (const { KeyName = '', KeyType } of KeyPairs) yield { id: KeyName, facts: [KeyType] };
  },
  async *AvailabilityZones(ec2) {
    const { AvailabilityZones = [] } = await ec2.send(new DescribeAvailabilityZonesCommand());
    for (const { ZoneName = '', ZoneId, ZoneType } of AvailabilityZones) {
      const kind = ZoneType === 'availability-zone' ? undefined : ZoneType;
      yield { id: ZoneName, facts: [ZoneId, kind] };
    }
  },
};

/** These calls are safe to repeat and have a limit of their own, outside the CloudFormation budget. */
export function withEc2<T>(
  config: ClientConfig,
  work: (ec2: EC2Client) => Promise<T>,
  maxAttempts = 2,
): Promise<T> {
  return using(new EC2Client({ ...config, maxAttempts }), work);
}

export function describeAll(config: ClientConfig, kind: Ec2Kind): Promise<Ec2Thing[]> {
  return withEc2(config, async (ec2) => {
    const things: Ec2Thing[] = [];
    for await (const thing of READERS[kind](ec2)) things.push(thing);
    return things;
  });
}

/** By a filter, since one id that EC2 has forgotten would fail a call that names them. */
export function findInstances(config: ClientConfig, ids: string[]) {
  return withEc2(config, async (client) => {
    const instances = [];
    for (let start = 0; start < ids.length; start += MAX_FILTER_VALUES) {
      const Filters = [
        { Name: 'instance-id', Values: ids.slice(start, start + MAX_FILTER_VALUES) },
      ];
      for await (const { Reservations = [] } of paginateDescribeInstances(
        { client, pageSize },
        { Filters },
      ))
        instances.push(...Reservations.flatMap(({ Instances = [] }) => Instances));
    }
    return instances;
  });
}

export async function describeInstances(config: ClientConfig, ids: string[]): Promise<Instance[]> {
  return (await findInstances(config, ids)).map((instance) => ({
    id: instance.InstanceId ?? '',
    state: instance.State?.Name ?? 'unknown',
    publicIp: instance.PublicIpAddress || null,
    privateIp: instance.PrivateIpAddress || null,
    imageId: instance.ImageId || null,
    keyName: instance.KeyName || null,
  }));
}

export function readImageNames(config: ClientConfig, ids: string[]): Promise<Map<string, string>> {
  const Filters = [{ Name: 'image-id', Values: ids.slice(0, MAX_FILTER_VALUES) }];
  return withEc2(config, async (ec2) => {
    const { Images = [] } = await ec2.send(
      new DescribeImagesCommand({ Filters, IncludeDeprecated: true }),
    );
    return new Map(
      Images.map(({ ImageId = '', Name, Description }) => [ImageId, `${Name} ${Description}`]),
    );
  });
}

/** The stack's tag keeps a group that merely has the wanted name from being taken for its own. */
export function listGroupInstances(config: ClientConfig, group: string, stackArn: string) {
  const Filters = [
    { Name: 'tag:aws:autoscaling:groupName', Values: [group] },
    { Name: 'tag:aws:cloudformation:stack-id', Values: [stackArn] },
  ];
  return withEc2(config, async (ec2) => {
    const { Reservations = [] } = await ec2.send(new DescribeInstancesCommand({ Filters }));
    const instances = Reservations.flatMap(({ Instances = [] }) => Instances);
    return instances
      .sort((one, other) => Number(one.LaunchTime) - Number(other.LaunchTime))
      .flatMap(({ InstanceId }) => InstanceId ?? []);
  });
}

export function readConsoleOutput(config: ClientConfig, InstanceId: string): Promise<string> {
  return withEc2(config, async (ec2) => {
    const outputOf = async (Latest?: true) =>
      (await ec2.send(new GetConsoleOutputCommand({ InstanceId, Latest }))).Output;
    // Only a Nitro instance that still runs gives its latest output. Others give what was buffered.
    const output = (await outputOf(true).catch(() => undefined)) || (await outputOf());
    return Buffer.from(output ?? '', 'base64').toString();
  });
}
