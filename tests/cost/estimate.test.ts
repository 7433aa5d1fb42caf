import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { inputsInForce } from '@/lib/domain/blueprint/compile';
import { Environment } from '@/lib/domain/checks/model/environment';
import { billOf } from '@/lib/domain/cost/bill-of';
import { dollars, fineDollars, readDollars } from '@/lib/domain/cost/dollars';
import { priceBill } from '@/lib/domain/cost/price';
import { unitOf } from '@/lib/domain/cost/rates';
import { BUILT_IN_RATES } from '@/lib/server/services/cost/built-in-rates';
import { contentsOf, resource, template } from '../checks/support';
import { ASLEEP, AWAKE, LARGE, PRICED } from './support';

function billFor(source, inputs = {}) {
  const contents = contentsOf(source);
  const place = { region: 'us-east-1', accountId: '123456789012', stackName: 'demo' };
  return billOf(new Environment(contents, inputsInForce(contents, inputs), place));
}

function estimate(source, inputs = {}, region = 'us-east-1') {
  return priceBill(billFor(source, inputs), region, (from, key) =>
    BUILT_IN_RATES.find((rate) => rate.region === from && rate.key === key),
  );
}

/** What the resource `It` is charged for: `key×quantity`, with `z` for what sleep ends. */
function chargesOf(type, properties, ...others) {
  const bill = billFor(template([resource('It', type, properties), ...others]));
  return bill[0].charges
    .map(({ kind, key, quantity, sleeps }) =>
      key ? `${key}×${quantity}${sleeps ? 'z' : ''}` : kind,
    )
    .join(' ');
}

const subnet = (isPublic) => resource('Net', 'EC2::Subnet', `MapPublicIpOnLaunch: ${isPublic}`);
const LAUNCH_TEMPLATE = resource(
  ...['Launch', 'EC2::LaunchTemplate'],
  `LaunchTemplateName: web, LaunchTemplateData: { InstanceType: m5.large,
    BlockDeviceMappings: [{ DeviceName: /dev/xvda, Ebs: { VolumeSize: 50, VolumeType: gp2 } }] }`,
);
const AURORA = resource(
  ...['Cluster', 'RDS::DBCluster'],
  'Engine: aurora-postgresql, StorageType: aurora-iopt1, ServerlessV2ScalingConfiguration: { MinCapacity: 0.5 }',
);
const TASK = resource('Task', 'ECS::TaskDefinition', 'Cpu: 512, Memory: 2GB');

// prettier-ignore
describe.each([
  ['EC2::Instance', '', 'ec2:m1.small×1z ebs:gp3×8 vpc:public-ip×1z'],
  ['EC2::Instance', 'InstanceType: t3.micro, SubnetId: !Ref Net', 'ec2:t3.micro×1z ebs:gp3×8', subnet(false)],
  ['EC2::Instance', 'InstanceType: t3.micro, SubnetId: !Ref Net', 'ec2:t3.micro×1z ebs:gp3×8 vpc:public-ip×1z', subnet(true)],
  ['EC2::Instance', 'InstanceType: t3.micro, NetworkInterfaces: [{ SubnetId: !Ref Net, AssociatePublicIpAddress: false }]', 'ec2:t3.micro×1z ebs:gp3×8', subnet(true)],
  ['EC2::Instance', 'InstanceType: t3.micro', 'ec2:t3.micro×1z ebs:gp3×8', resource('Ip', 'EC2::EIP', 'InstanceId: !Ref It')],
  ['EC2::Instance', "InstanceType: t3.large, ImageId: '{{resolve:ssm:/aws/service/ami-windows-latest/Base}}'", 'ec2:t3.large:windows×1z ebs:gp3×30 vpc:public-ip×1z'],
  ['EC2::Instance', 'InstanceType: t3.micro, BlockDeviceMappings: [{ DeviceName: /dev/sdf, Ebs: { VolumeSize: 100 } }, { DeviceName: /dev/sdg, VirtualName: ephemeral0 }]', 'ec2:t3.micro×1z ebs:gp3×8 ebs:gp2×100 vpc:public-ip×1z'],
  ['EC2::Instance', 'InstanceType: c5.large, LaunchTemplate: { LaunchTemplateName: web }', 'ec2:c5.large×1z ebs:gp2×50 vpc:public-ip×1z', LAUNCH_TEMPLATE],
  ['EC2::Instance', 'LaunchTemplate: { LaunchTemplateId: lt-0123 }', 'unknown'],
  ['EC2::Instance', 'InstanceType: !ImportValue size', 'unknown ebs:gp3×8 vpc:public-ip×1z'],
  ['EC2::Volume', 'Size: 200, VolumeType: gp3, Iops: 4000, Throughput: 250', 'ebs:gp3×200 ebs:gp3:iops×1000 ebs:gp3:throughput×125'],
  ['EC2::Volume', 'Size: 10, VolumeType: io2, Iops: 500', 'ebs:io2×10 ebs:io2:iops×500'],
  ['EC2::Volume', 'SnapshotId: snap-0123', 'unknown'],
  ['AutoScaling::AutoScalingGroup', 'MinSize: 1, DesiredCapacity: 3, VPCZoneIdentifier: [!Ref Net], LaunchTemplate: { LaunchTemplateId: !GetAtt Launch.LaunchTemplateId }', 'ec2:m5.large×3z ebs:gp2×150z', LAUNCH_TEMPLATE, subnet(false)],
  ['AutoScaling::AutoScalingGroup', 'MinSize: 4, MixedInstancesPolicy: { LaunchTemplate: { LaunchTemplateSpecification: { LaunchTemplateId: !Ref Launch }, Overrides: [{ InstanceType: c5.xlarge, WeightedCapacity: 2 }] } }', 'ec2:c5.xlarge×2z ebs:gp2×100z vpc:public-ip×2z', LAUNCH_TEMPLATE],
  ['AutoScaling::AutoScalingGroup', 'MinSize: 2, LaunchConfigurationName: !Ref Old', 'ec2:t2.micro×2z ebs:gp3×16z', resource('Old', 'AutoScaling::LaunchConfiguration', 'InstanceType: t2.micro, AssociatePublicIpAddress: false')],
  ['RDS::DBInstance', 'Engine: MySQL, DBInstanceClass: db.m5.large, AllocatedStorage: 20, MultiAZ: true, PubliclyAccessible: true', 'rds:mysql:db.m5.large×2z rds:storage:gp2×40 vpc:public-ip×1'],
  ['RDS::DBInstance', 'Engine: postgres, DBInstanceClass: db.m5.large, AllocatedStorage: 400, StorageType: gp3, Iops: 14000', 'rds:postgres:db.m5.large×1z rds:storage:gp3×400 rds:storage:gp3:iops×2000'],
  ['RDS::DBInstance', 'DBInstanceClass: db.t3.small, SourceDBInstanceIdentifier: !Ref Main', 'rds:mariadb:db.t3.small×1z rds:storage:gp2×30', resource('Main', 'RDS::DBInstance', 'Engine: mariadb, AllocatedStorage: 30, MultiAZ: true')],
  ['RDS::DBInstance', 'DBInstanceClass: db.r6g.large, DBClusterIdentifier: !Ref Cluster', 'rds:aurora-postgresql:db.r6g.large:io-optimized×1z', AURORA],
  ['RDS::DBInstance', 'DBInstanceClass: db.serverless, DBClusterIdentifier: !Ref Cluster', 'rds:serverless:io-optimized×0.5z usage', AURORA],
  ['RDS::DBCluster', 'Engine: aurora-mysql', 'usage'],
  ['RDS::DBCluster', 'Engine: mysql, DBClusterInstanceClass: db.m5d.large, AllocatedStorage: 100, Iops: 1000', 'rds:mysql:db.m5d.large×3z rds:storage:io1×300 rds:storage:io1:iops×3000'],
  ['ElastiCache::CacheCluster', 'Engine: memcached, CacheNodeType: cache.t3.micro, NumCacheNodes: 3', 'elasticache:memcached:cache.t3.micro×3'],
  ['ElastiCache::ReplicationGroup', 'CacheNodeType: cache.m5.large, NumNodeGroups: 3, ReplicasPerNodeGroup: 1', 'elasticache:redis:cache.m5.large×6'],
  ['ElastiCache::ReplicationGroup', 'Engine: valkey, CacheNodeType: cache.m5.large, NumCacheClusters: 2', 'elasticache:valkey:cache.m5.large×2'],
  ['EC2::NatGateway', '', 'vpc:nat-gateway×1 usage'],
  ['ElasticLoadBalancingV2::LoadBalancer', 'Subnets: [a, b, c]', 'elb:application×1 vpc:public-ip×3 usage'],
  ['ElasticLoadBalancingV2::LoadBalancer', 'Type: network, SubnetMappings: [{ SubnetId: a, AllocationId: x }]', 'elb:network×1 usage'],
  ['ElasticLoadBalancing::LoadBalancer', 'Scheme: internal', 'elb:classic×1 usage'],
  ['EC2::VPCEndpoint', '', ''],
  ['EC2::VPCEndpoint', 'VpcEndpointType: Interface, SubnetIds: [a, b]', 'vpc:endpoint×2 usage'],
  ['EKS::Cluster', '', 'eks:cluster×1'],
  ['EKS::Nodegroup', 'Subnets: [!Ref Net]', 'ec2:t3.medium×2 ebs:gp3×40', subnet(false)],
  ['EKS::Nodegroup', 'Subnets: [!Ref Net], LaunchTemplate: { Id: !Ref Launch }, ScalingConfig: { DesiredSize: 3 }', 'ec2:m5.large×3 ebs:gp2×150', LAUNCH_TEMPLATE, subnet(false)],
  ['ECS::Service', 'LaunchType: FARGATE, DesiredCount: 2, TaskDefinition: !Ref Task', 'fargate:vcpu×1z fargate:memory×4z', TASK],
  ['ECS::Service', 'LaunchType: EC2, TaskDefinition: !Ref Task', '', TASK],
  ['DynamoDB::Table', 'BillingMode: PAY_PER_REQUEST', 'usage'],
  ['DynamoDB::Table', 'ProvisionedThroughput: { ReadCapacityUnits: 5 }', 'type:aws::dynamodb::table×1 usage'],
])('%s with { %s }', (type, properties, charges, ...others) => {
  it(`is charged: ${charges}`, () => expect(chargesOf(type, properties, ...others)).toBe(charges));
});

it('adds up what is priced, awake and asleep, as the inputs have it', () => {
  expect(estimate(PRICED)).toMatchObject({ hourly: AWAKE, asleepHourly: ASLEEP, unpriced: 0 });
  expect(estimate(PRICED, { Size: 't3.large' }).hourly).toBe(LARGE);
});

it('never gives zero for what is charged by usage, or is not known', () => {
  const { lines, ...totals } = estimate(
    template(
      [
        resource('Role', 'IAM::Role'),
        resource('Files', 'S3::Bucket'),
        resource('Brokers', 'MSK::Cluster'),
        resource('Remote', 'CloudFormation::Stack', 'TemplateURL: https://example.com/a.yaml'),
        resource('Never', 'EC2::NatGateway', '', 'Condition: No'),
      ],
      ['Transform: Count', 'Conditions: { "No": !Equals [a, b] }'].join('\n'),
    ).replace('Condition: No', 'Condition: "No"'),
  );
  expect(lines.map(({ resource, pricing, hourly }) => [resource, pricing, hourly])).toEqual([
    ['Role', 'free', 0],
    ['Files', 'usage', null],
    ['Brokers', 'unpriced', null],
    ['Remote', 'unpriced', null],
    ['template.yaml', 'unpriced', null],
  ]);
  expect(totals).toMatchObject({ hourly: 0, unpriced: 3, usagePriced: 1, ratesAsOf: null });
});

it('prices the copies and nested stacks of a blueprint, and hands tags down', () => {
  const files = {
    'template.yaml': template(
      resource(
        ...['App', 'CloudFormation::Stack'],
        'TemplateURL: app.yaml, Tags: [{ Key: Team, Value: web }, { Key: Tier, Value: any }]',
      ),
    ),
    'app.yaml': template(resource('Ip', 'EC2::EIP', 'Tags: [{ Key: Tier, Value: edge }]')),
  };
  expect(billFor(files)[1]).toMatchObject({ resource: 'App.Ip' });
  expect(Object.fromEntries(billFor(files)[1].tags)).toEqual({ Team: 'web', Tier: 'edge' });

  const cassandra = Object.fromEntries(
    ['blueprint.yaml', 'cluster.yaml', 'network.yaml'].map((name) => [
      name,
      readFileSync(`blueprints/cassandra-cluster/${name}`, 'utf8'),
    ]),
  );
  const [one, three] = ['1', '3'].map((nodes) => estimate(cassandra, { nodes }).hourly);
  expect(three).toBeCloseTo(3 * one);
});

it("marks another region's or engine's rate", () => {
  const source = template(
    resource(
      'Db',
      'RDS::DBInstance',
      'Engine: postgres, DBInstanceClass: db.m5.large, AllocatedStorage: 20',
    ),
  );
  const { lines, standIns } = estimate(source, {}, 'eu-west-1');
  expect(standIns).toBe(1);
  expect(lines[0].parts.map(({ standIn }) => standIn)).toEqual([
    'At the rate of MySQL in us-east-1',
    'At the rate in us-east-1',
  ]);
});

it('keeps a secret out of the bill, be it a size, a name or a tag', () => {
  const source = template(
    resource(
      ...['It', 'EC2::Instance'],
      `InstanceType: !Ref Secret, Tags: [{ Key: !Ref Secret, Value: a }, { Key: b, Value: !Sub 'x\${Secret}' }],
      BlockDeviceMappings: [{ DeviceName: !Ref Secret, Ebs: { VolumeType: !Ref Secret } }]`,
    ),
    'Parameters: { Secret: { Type: String, NoEcho: true } }',
  );
  const bill = billFor(source, { Secret: 't3.planted' });
  expect(JSON.stringify(bill)).not.toContain('planted');
  expect(bill[0].charges[0]).toMatchObject({ kind: 'unknown', note: 'InstanceType is a secret' });
});

it('counts a blueprint that is too large to evaluate as unpriced', () => {
  const nests = (child) =>
    template(
      Array.from({ length: 60 }, (_, index) =>
        resource(`S${index}`, 'CloudFormation::Stack', `TemplateURL: ${child}`),
      ),
    );
  const { lines } = estimate({
    ...{ 'template.yaml': nests('a.yaml'), 'a.yaml': nests('b.yaml'), 'b.yaml': nests('c.yaml') },
    'c.yaml': template(resource('Ip', 'EC2::EIP')),
  });
  expect(lines.at(-1)).toMatchObject({ pricing: 'unpriced', resource: 'The rest' });
});

it('has a unit and a price for every built-in rate, and each once', () => {
  expect(BUILT_IN_RATES.filter(({ key, price }) => !unitOf(key) || !(price > 0))).toEqual([]);
  expect(new Set(BUILT_IN_RATES.map(({ key }) => key)).size).toBe(BUILT_IN_RATES.length);
});

it('reads prices as they are typed, and never shows a small one as nothing', () => {
  const typed = [' $0.0104 ', '0,0104', '.0104 USD', '０.０１０４', '1.04e-2'];
  expect(new Set(typed.map(readDollars))).toEqual(new Set([0.0104]));
  expect(readDollars('1,200.50')).toBe(1200.5);
  expect(
    ['', '-1', '1,200', '€2', '0x10'].filter((text) => readDollars(text) !== undefined),
  ).toEqual([]);
  expect([dollars(0.001), dollars(1234.5), fineDollars(0.0104), fineDollars(1e-6)]).toEqual([
    ...['<$0.01', '$1,234.50', '$0.0104', '<$0.0001'],
  ]);
});
