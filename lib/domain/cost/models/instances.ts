import { rated, times, unknown, whileAwake, type Charge } from '@/lib/domain/cost/bill';
import { NotKnown, orUnknown, type Reader } from '@/lib/domain/cost/reader';
import { disksOf } from './disks';
import { publicIp } from './network';

const TEMPLATE = 'AWS::EC2::LaunchTemplate';
const WINDOWS = /windows/i;

export function instance(own: Reader): Charge[] {
  const read = own.over(launchTemplateAt(own, 'LaunchTemplate'));
  const hasElasticIp =
    own.isNamedBy('AWS::EC2::EIP', 'InstanceId') ||
    own.isNamedBy('AWS::EC2::EIPAssociation', 'InstanceId');
  return [
    ...whileAwake(machine(read, () => read.text('InstanceType') ?? 'm1.small')),
    ...disksOf(read, rootSizeOf(read)),
    ...(hasElasticIp ? [] : whileAwake(automaticIp(read, read, 'SubnetId'))),
  ];
}

/** Sleep scales it to zero, which takes its disks too. */
export function scalingGroup(group: Reader): Charge[] {
  const size = group.number('DesiredCapacity') ?? group.number('MinSize') ?? 0;
  const mixed = 'MixedInstancesPolicy.LaunchTemplate';
  const read =
    launchTemplateAt(group, 'LaunchTemplate') ??
    launchTemplateAt(group, `${mixed}.LaunchTemplateSpecification`) ??
    group.linked(
      'LaunchConfigurationName',
      'AWS::AutoScaling::LaunchConfiguration',
      'LaunchConfigurationName',
    );
  if (!read) throw new NotKnown('What it launches is not in the blueprint');
  if ((group.text('DesiredCapacityType') ?? 'units') !== 'units')
    throw new NotKnown('Its capacity is not counted in instances');
  const [preferred] = group.each(`${mixed}.Overrides.*`);
  const count = Math.ceil(size / (preferred?.number('WeightedCapacity') || 1));
  return whileAwake(
    fleet(count, group.number('MaxSize'), [
      ...machine(read, () => (preferred ?? read).required('InstanceType')),
      ...disksOf(read, rootSizeOf(read)),
      ...automaticIp(read, group, 'VPCZoneIdentifier'),
    ]),
  );
}

/** The defaults are those of EKS. Sleep leaves it running. */
export function nodeGroup(group: Reader): Charge[] {
  const template = launchTemplateAt(group, 'LaunchTemplate', { id: 'Id', name: 'Name' });
  const read = group.over(template);
  const count = group.number('ScalingConfig.DesiredSize') ?? 2;
  const isWindows = group.mentions('AmiType', WINDOWS);
  const typeOf = () => group.firstOf('InstanceTypes') ?? read.text('InstanceType') ?? 't3.medium';
  return fleet(count, group.number('ScalingConfig.MaxSize'), [
    ...machine(read, typeOf, isWindows),
    ...disksOf(read, group.number('DiskSize') ?? (isWindows ? 50 : 20), false),
    ...automaticIp(read, group, 'Subnets'),
  ]);
}

/** The charges of one member, for all that a group starts with. */
export function fleet(count: number, most: number | undefined, charges: Charge[]): Charge[] {
  const growth = most !== undefined && most > count ? `It may grow to ${most}` : undefined;
  return times(count, charges).map((charge, index) => ({
    ...charge,
    what: count === 1 ? charge.what : `${count} × ${charge.what}`,
    note: [charge.note, index === 0 && growth].filter(Boolean).join('. ') || undefined,
  }));
}

function launchTemplateAt(
  read: Reader,
  path: string,
  { id, name } = { id: 'LaunchTemplateId', name: 'LaunchTemplateName' },
): Reader | undefined {
  if (!read.has(path)) return undefined;
  const template =
    read.linked(`${path}.${id}`, TEMPLATE, 'LaunchTemplateId') ??
    read.linked(`${path}.${name}`, TEMPLATE, 'LaunchTemplateName');
  if (!template) throw new NotKnown('Its launch template is not in the blueprint');
  return template.each('LaunchTemplateData')[0];
}

function rootSizeOf(read: Reader): number {
  return read.mentions('ImageId', WINDOWS) ? 30 : 8;
}

function machine(
  read: Reader,
  typeOf: () => string,
  isWindows = read.mentions('ImageId', WINDOWS),
): Charge[] {
  return orUnknown('Instance', () => {
    const type = typeOf();
    const tenancy =
      read.text('Tenancy') ?? read.text('Placement.Tenancy') ?? read.text('PlacementTenancy');
    if (tenancy && tenancy !== 'default') return [unknown(type, 'It runs on dedicated hardware')];
    const isSpot =
      read.has('SpotPrice') ||
      read.shown('InstanceMarketOptions.MarketType') === 'spot' ||
      read.shown('CapacityType') === 'SPOT';
    const note = isSpot ? 'Spot, counted at the on-demand rate' : undefined;
    return [
      isWindows
        ? rated(`${type} with Windows`, `ec2:${type}:windows`, 1, note)
        : rated(type, `ec2:${type}`, 1, note),
    ];
  });
}

/** The address that an instance gets by asking for one, or else from its subnet. */
function automaticIp(read: Reader, placed: Reader, subnetPath: string): Charge[] {
  return orUnknown('Public IP', () => {
    const [first] = read.each('NetworkInterfaces.*');
    if (first?.has('NetworkInterfaceId')) return [];
    const asked = (first ?? read).flag('AssociatePublicIpAddress');
    if (asked !== undefined) return asked ? [publicIp()] : [];
    const subnet =
      placed.linked(subnetPath, 'AWS::EC2::Subnet') ??
      first?.linked('SubnetId', 'AWS::EC2::Subnet');
    if (subnet) return subnet.flag('MapPublicIpOnLaunch') ? [publicIp()] : [];
    return [publicIp(1, 'Assumed, since its subnet decides')];
  });
}
