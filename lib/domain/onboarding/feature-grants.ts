import { anyStack, ourStacks, STACK_CONTROL } from './core-grants';
import type { FeatureId } from './features';
import {
  arnIn,
  equals,
  every,
  grant,
  hasOurTag,
  indirect,
  ours,
  reach,
  s3Arn,
  wholeRegion,
  type Grant,
  type Site,
} from './grant';

/** Drift detection and Cloud Control read a resource with their caller's own rights. */
const CONFIGURATION_READS = {
  ec2: ['Describe*'],
  dynamodb: ['Describe*', 'GetResourcePolicy', 'ListTagsOfResource'],
  lambda: ['GetEventSourceMapping', 'GetFunction*', 'GetRuntimeManagementConfig', 'ListTags'],
  logs: ['Describe*', 'GetDataProtectionPolicy', 'ListTagsForResource'],
  secretsmanager: ['DescribeSecret'],
  sqs: ['GetQueueAttributes', 'ListQueueTags'],
  ssm: ['DescribeAssociation', 'ListAssociations'],
};
const GLOBAL_CONFIGURATION_READS = {
  cloudfront: ['GetDistribution*', 'GetOriginAccessControl', 'ListTagsForResource'],
  iam: ['GetInstanceProfile', 'GetRole*', 'ListAttachedRolePolicies', 'ListRolePolicies'],
  s3: ['GetBucket*', 'Get*Configuration', 'ListBucket', 'ListTagsForResource'],
};

/** A feature has all that it needs, so that any of them works alone. */
export function featureGrants(site: Site): Record<FeatureId, Grant[]> {
  const region = wholeRegion(site);
  const account = reach('the account', '*');
  const instances = ours(site, 'instances', 'ec2', 'instance/*');
  const repositories = ours(site, 'repositories', 'ecr', 'repository/*');
  const lambdaLogs = every(site, 'Lambda log group', 'logs', 'log-group:/aws/lambda/*');
  // Buckets answer to a condition on tags only once their owner has turned that on.
  const inAccount = equals('s3:ResourceAccount', site.accountId);
  const buckets = reach('any bucket', s3Arn(site, '*'), inAccount);
  const keysThrough = (service: string, name: string) =>
    reach(
      `any key, through ${name}`,
      arnIn(site, 'kms', 'key/*'),
      equals('kms:ViaService', `${service}.${site.region}.amazonaws.com`),
    );

  const findInstances = grant(region, 'ec2', ['DescribeInstances']);
  const power = [
    findInstances,
    grant(instances, 'ec2', ['StopInstances', 'StartInstances']),
    // To start an instance whose disk has a key of the account's own.
    indirect(keysThrough('ec2', 'EC2'), 'kms', ['CreateGrant']),
  ];
  const findRemains = [
    grant(region, 'ec2', ['DescribeSnapshots']),
    grant(region, 'rds', ['DescribeDBSnapshots', 'DescribeDBClusterSnapshots']),
    grant(region, 'ecr', ['DescribeRepositories']),
    grant(region, 'backup', ['ListBackupVaults']),
    grant(region, 'logs', ['DescribeLogGroups']),
    grant(buckets, 's3', ['GetBucketTagging']),
  ];
  const findServices = [
    grant(region, 'rds', ['DescribeDBInstances', 'DescribeDBClusters']),
    grant(region, 'ecs', ['DescribeServices']),
  ];

  return {
    lookups: [
      grant(region, 'ec2', [
        'DescribeVpcs',
        'DescribeSubnets',
        'DescribeSecurityGroups',
        'DescribeKeyPairs',
        'DescribeAvailabilityZones',
        'DescribeRouteTables',
        'DescribeNetworkAcls',
        'DescribeInternetGateways',
        'DescribeNatGateways',
      ]),
      grant(account, 'route53', [
        'ListHostedZones',
        'ListHostedZonesByVPC',
        'ListTagsForResources',
      ]),
    ],
    hosts: [
      findInstances,
      grant(region, 'ec2', ['DescribeImages']),
      grant(region, 'ssm', ['GetCommandInvocation']),
      grant(instances, 'ec2', ['GetConsoleOutput']),
      grant({ ...instances, when: [hasOurTag(site, 'ssm:resourceTag')] }, 'ssm', ['SendCommand']),
      grant(
        reach(
          'the document AWS-RunShellScript',
          arnIn(site, 'ssm', 'document/AWS-RunShellScript', { accountId: '' }),
        ),
        'ssm',
        ['SendCommand'],
      ),
    ],
    secrets: [
      grant(ours(site, 'secrets', 'secretsmanager', 'secret:*'), 'secretsmanager', [
        'GetSecretValue',
      ]),
      indirect(keysThrough('secretsmanager', 'Secrets Manager'), 'kms', ['Decrypt']),
    ],
    sleep: [
      ...power,
      ...findServices,
      grant(region, 'autoscaling', ['DescribeAutoScalingGroups']),
      grant(ours(site, 'databases', 'rds', 'db:*'), 'rds', ['StopDBInstance', 'StartDBInstance']),
      grant(ours(site, 'databases', 'rds', 'cluster:*'), 'rds', [
        'StopDBCluster',
        'StartDBCluster',
      ]),
      grant(
        ours(site, 'scaling groups', 'autoscaling', 'autoScalingGroup:*:autoScalingGroupName/*'),
        'autoscaling',
        ['UpdateAutoScalingGroup'],
      ),
      grant(ours(site, 'services', 'ecs', 'service/*/*'), 'ecs', ['UpdateService']),
    ],
    receipts: [
      findInstances,
      ...findServices,
      ...findRemains,
      grant(region, 'cloudformation', ['GetResource']),
    ],
    evidence: [
      findInstances,
      grant(region, 'ecs', ['DescribeServices', 'ListTasks', 'DescribeTasks']),
      grant(instances, 'ec2', ['GetConsoleOutput']),
      grant(ours(site, 'log groups', 'logs', 'log-group:*'), 'logs', ['FilterLogEvents']),
      grant(lambdaLogs, 'logs', ['FilterLogEvents']),
    ],
    actions: [
      ...power,
      grant(instances, 'ec2', [
        'RebootInstances',
        'DescribeInstanceAttribute',
        'ModifyInstanceAttribute',
        'ModifyNetworkInterfaceAttribute',
      ]),
      grant(every(site, 'network interface', 'ec2', 'network-interface/*'), 'ec2', [
        'ModifyNetworkInterfaceAttribute',
      ]),
      grant(every(site, 'security group', 'ec2', 'security-group/*'), 'ec2', [
        'ModifyInstanceAttribute',
        'ModifyNetworkInterfaceAttribute',
      ]),
    ],
    drift: [
      grant(ourStacks(site), 'cloudformation', ['DetectStackDrift', 'DescribeStackResourceDrifts']),
      indirect(ourStacks(site), 'cloudformation', ['DetectStackResourceDrift']),
      grant(region, 'cloudformation', ['DescribeStackDriftDetectionStatus']),
      indirect(region, 'cloudformation', ['BatchDescribeTypeConfigurations']),
      ...Object.entries(CONFIGURATION_READS).map((reads) => indirect(region, ...reads)),
      ...Object.entries(GLOBAL_CONFIGURATION_READS).map((reads) => indirect(account, ...reads)),
    ],
    cleanup: [
      ...findRemains,
      grant(buckets, 's3', ['ListBucketVersions', 'DeleteBucket']),
      grant({ ...buckets, resource: s3Arn(site, '*/*') }, 's3', [
        'DeleteObject',
        'DeleteObjectVersion',
      ]),
      grant(repositories, 'ecr', ['ListImages', 'BatchDeleteImage']),
      grant(ours(site, 'vaults', 'backup', 'backup-vault:*'), 'backup', [
        'ListRecoveryPointsByBackupVault',
      ]),
      // A recovery point has the ARN of whichever service holds it.
      grant(region, 'backup', ['DeleteRecoveryPoint']),
      grant(reach('any snapshot', arnIn(site, 'ec2', 'snapshot/*', { accountId: '' })), 'ec2', [
        'DeleteSnapshot',
      ]),
      grant(every(site, 'snapshot', 'rds', 'snapshot:*'), 'rds', ['DeleteDBSnapshot']),
      grant(every(site, 'snapshot', 'rds', 'cluster-snapshot:*'), 'rds', [
        'DeleteDBClusterSnapshot',
      ]),
      grant(ours(site, 'log groups', 'logs', 'log-group:*'), 'logs', ['DeleteLogGroup']),
      grant(lambdaLogs, 'logs', ['DeleteLogGroup']),
    ],
    adoption: [
      grant(anyStack(site), 'cloudformation', STACK_CONTROL),
      grant(region, 'cloudformation', [
        'StartResourceScan',
        'ListResourceScans',
        'ListResourceScanResources',
        'CreateGeneratedTemplate',
        'DescribeGeneratedTemplate',
        'GetGeneratedTemplate',
        'DeleteGeneratedTemplate',
      ]),
      indirect(region, 'cloudformation', ['GetResource', 'ListResources']),
    ],
    // It is served by other regions than the target's.
    pricing: [grant(reach('the price list', '*'), 'pricing', ['GetProducts'])],
  };
}
