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
  type Reach,
  type Site,
} from './grant';

/** What the portal does to a stack that it runs. */
export const STACK_CONTROL = [
  'DeleteStack',
  'GetTemplate',
  'UpdateTerminationProtection',
  'CreateChangeSet',
  'ExecuteChangeSet',
  'DeleteChangeSet',
  'CancelUpdateStack',
  'ContinueUpdateRollback',
];

export const anyStack = (site: Site) => every(site, 'stack', 'cloudformation', 'stack/*/*');
export const ourStacks = (site: Site) => ours(site, 'stacks', 'cloudformation', 'stack/*/*');

export function templatesIn(site: Site, bucket: string): Reach {
  return reach('the template bucket', s3Arn(site, `${bucket}/stacklease/*`));
}

/** Lets a call that is allowed carry tags, and nothing be tagged otherwise. */
export function taggingDuring(...calls: string[]): Reach {
  const during = equals('cloudformation:CreateAction', ...calls);
  return reach('a stack or change set, as it is made', '*', during);
}

/** What launching, following, updating and tearing down need. */
export function coreGrants(
  site: Site,
  {
    executionRoleArn,
    templateBucket,
  }: Record<'executionRoleArn' | 'templateBucket', string | null>,
): Grant[] {
  const newStacks = reach(
    'a new stack with our tag and execution role',
    anyStack(site).resource,
    hasOurTag(site, 'aws:RequestTag'),
  );
  if (executionRoleArn) {
    const values = [executionRoleArn];
    newStacks.when.push({ operator: 'ArnEquals', key: 'cloudformation:RoleArn', values });
  }
  const publicParameters = arnIn(site, 'ssm', 'parameter/aws/service/*', { accountId: '' });
  return [
    grant(newStacks, 'cloudformation', ['CreateStack']),
    grant(ourStacks(site), 'cloudformation', STACK_CONTROL),
    indirect(
      taggingDuring('CreateStack', 'CreateChangeSet', 'ExecuteChangeSet'),
      'cloudformation',
      ['TagResource', 'UntagResource'],
    ),
    // A stack that does not exist has no tag, and "denied" must never stand in for "not there".
    grant(anyStack(site), 'cloudformation', [
      'DescribeStackEvents',
      'ListStackResources',
      'DescribeChangeSet',
    ]),
    grant(wholeRegion(site), 'cloudformation', [
      'DescribeStacks',
      'DescribeEvents',
      'ListStacks',
      'ListExports',
      'ListImports',
    ]),

    // CloudFormation resolves a parameter of an SSM type as its caller, also with an execution role.
    indirect(reach("AWS's public parameters", publicParameters), 'ssm', ['GetParameters']),
    ...(executionRoleArn ? [passingToCloudFormation(executionRoleArn)] : []),
    ...(templateBucket
      ? [
          grant(templatesIn(site, templateBucket), 's3', ['PutObject']),
          indirect(templatesIn(site, templateBucket), 's3', ['GetObject']),
        ]
      : []),
  ];
}

/** Without these a launch still goes ahead, and AWS refuses what does not fit. */
export function headroomGrants(site: Site): Grant[] {
  return [
    grant(wholeRegion(site), 'ec2', ['DescribeVpcs', 'DescribeAddresses']),
    grant(wholeRegion(site), 'servicequotas', ['GetServiceQuota', 'GetAWSDefaultServiceQuota']),
  ];
}

export function passingToCloudFormation(executionRoleArn: string): Grant {
  const toCloudFormation = equals('iam:PassedToService', 'cloudformation.amazonaws.com');
  return indirect(reach('the execution role', executionRoleArn, toCloudFormation), 'iam', [
    'PassRole',
  ]);
}

export function connectionTestGrants(roleArns: string[]): Grant[] {
  return roleArns.map((arn) =>
    grant(reach('the two roles', arn), 'iam', ['GetRole', 'SimulatePrincipalPolicy']),
  );
}

/** Only for a target that has no bucket, so the onboarding template leaves them out. */
export function bucketCreationGrants(site: Site, bucket: string): Grant[] {
  return [
    grant(reach('the bucket to be made', s3Arn(site, bucket)), 's3', [
      'CreateBucket',
      'PutBucketPublicAccessBlock',
      'PutLifecycleConfiguration',
    ]),
  ];
}
