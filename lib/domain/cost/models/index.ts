import { byUsage, rated, type Charge } from '@/lib/domain/cost/bill';
import { orUnknown, type Reader } from '@/lib/domain/cost/reader';
import { entryOf } from '@/lib/domain/template/types';
import { isFree, usageOf } from './by-type';
import { containerService, kubernetesCluster } from './containers';
import { cacheCluster, database, databaseCluster, replicationGroup } from './databases';
import { volume } from './disks';
import { instance, nodeGroup, scalingGroup } from './instances';
import { classicLoadBalancer, endpoint, loadBalancer, natGateway, publicIp } from './network';

const flat = (what: string, key: string, usage?: string) => (): Charge[] => [
  rated(what, key),
  ...(usage ? [byUsage(usage)] : []),
];
const attachment = flat('Attachment', 'vpc:transit-attachment', 'Data processed');

const MODELS: Record<string, (read: Reader) => Charge[]> = {
  'AWS::EC2::Instance': instance,
  'AWS::EC2::Volume': volume,
  'AWS::AutoScaling::AutoScalingGroup': scalingGroup,
  'AWS::EC2::EIP': () => [publicIp()],
  'AWS::EC2::NatGateway': natGateway,
  'AWS::EC2::VPCEndpoint': endpoint,
  'AWS::EC2::TransitGatewayAttachment': attachment,
  'AWS::EC2::TransitGatewayVpcAttachment': attachment,
  'AWS::EC2::VPNConnection': flat('Connection', 'vpc:vpn', 'Data transferred'),
  'AWS::ElasticLoadBalancing::LoadBalancer': classicLoadBalancer,
  'AWS::ElasticLoadBalancingV2::LoadBalancer': loadBalancer,
  'AWS::RDS::DBInstance': database,
  'AWS::RDS::DBCluster': databaseCluster,
  'AWS::ElastiCache::CacheCluster': cacheCluster,
  'AWS::ElastiCache::ReplicationGroup': replicationGroup,
  'AWS::EKS::Cluster': kubernetesCluster,
  'AWS::EKS::Nodegroup': nodeGroup,
  'AWS::ECS::Service': containerService,
  'AWS::KMS::Key': flat('Key', 'kms:key', 'Requests'),
  'AWS::SecretsManager::Secret': flat('Secret', 'secrets:secret', 'Requests'),
  'AWS::Route53::HostedZone': flat('Hosted zone', 'route53:zone', 'Queries'),
  'AWS::CloudWatch::Alarm': flat('Alarm', 'cloudwatch:alarm'),
  'AWS::CloudWatch::Dashboard': flat('Dashboard', 'cloudwatch:dashboard'),
};

const CUSTOM = /^Custom::|^AWS::CloudFormation::CustomResource$/;

/** What makes a type that is otherwise charged by usage cost money while idle. */
const PROVISIONING = [
  'ProvisionedThroughput',
  'WriteProvisionedThroughputSettings',
  'ProvisionedThroughputInMibps',
  'ProvisionedConcurrencyConfig',
  'CacheClusterSize',
];

/** A type that nothing is known of has a key of its own, which an admin can give a rate. */
export function chargesOf(type: string, read: Reader): Charge[] {
  const model = entryOf(MODELS, type);
  const name = type.replace(/^AWS::/, '');
  if (model) return orUnknown(name, () => model(read));
  if (isFree(type)) return [];
  if (CUSTOM.test(type))
    return [{ ...byUsage('Its handler'), note: 'What that creates is not counted' }];
  const usage = usageOf(type);
  if (!usage) return [rated(name, `type:${type}`)];
  return PROVISIONING.some((path) => read.has(path))
    ? [rated('Provisioned capacity', `type:${type}`), byUsage(usage)]
    : [byUsage(usage)];
}
