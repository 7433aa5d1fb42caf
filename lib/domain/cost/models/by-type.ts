/** Types that AWS charges nothing for. Each pattern is of what follows `AWS::`. */
const FREE = [
  /^AppMesh::|^IoT::(Policy|Thing|Certificate)|^DMS::Endpoint$|^Batch::Job(Definition|Queue)$/,
  /^IAM::|^SSO::|^ResourceGroups::|^RAM::|^CDK::Metadata$/,
  /^EC2::(VPC|Subnet|Route|RouteTable|(EgressOnly)?InternetGateway|VPNGateway|CustomerGateway)$/,
  /^EC2::(SecurityGroup(Ingress|Egress)?|NetworkAcl(Entry)?|DHCPOptions|PrefixList)$/,
  /^EC2::(LaunchTemplate|KeyPair|PlacementGroup|NetworkInterface(Attachment|Permission)?)$/,
  /^EC2::(EIP|Subnet(RouteTable|NetworkAcl)|GatewayRouteTable|VPCDHCPOptions)Association$/,
  /^EC2::((VPCGateway|Volume)Attachment|(VPC|Subnet)CidrBlock|VPCEndpointService\w*)$/,
  /^EC2::(TransitGateway(Route\w*)?|VPNConnectionRoute|VPNGatewayRoutePropagation)$/,
  /^AutoScaling::(LaunchConfiguration|ScalingPolicy|ScheduledAction|LifecycleHook)$/,
  /^ApplicationAutoScaling::|^CodeDeploy::|^CertificateManager::Certificate$/,
  /^ElasticLoadBalancingV2::(Listener\w*|TargetGroup)$/,
  /^(RDS|ElastiCache|DocDB|Neptune|Redshift|MemoryDB|DAX|DMS)::\w*(Subnet|Parameter|Option|Security)Group\w*$/,
  /^RDS::(EventSubscription|DBProxyTargetGroup|GlobalCluster)$|^ElastiCache::User(Group)?$/,
  /^ECS::(Cluster|TaskDefinition|CapacityProvider|ClusterCapacityProviderAssociations)$/,
  /^EKS::(AccessEntry|Addon|PodIdentityAssociation|IdentityProviderConfig)$/,
  /^CloudFormation::(WaitCondition(Handle)?|Macro)$/,
  /^(S3::Bucket|SQS::Queue(Inline)?|SNS::Topic(Inline)?|(Logs|SecretsManager)::Resource)Policy$/,
  /^Lambda::(Permission|EventInvokeConfig|LayerVersion\w*|Url)$|^Serverless::(LayerVersion|Connector)$/,
  /^SecretsManager::(SecretTargetAttachment|RotationSchedule)$|^KMS::Alias$|^EFS::(MountTarget|AccessPoint)$/,
  /^CloudFront::(\w*Policy|OriginAccessControl|CloudFrontOriginAccessIdentity|KeyGroup|PublicKey)$/,
  /^ApiGateway(V2)?::(?!(RestApi|Api|Stage|VpcLink)$)/,
  /^Cognito::(?!UserPool$)|^Logs::(LogStream|QueryDefinition)$|^WAFv2::(IPSet|WebACLAssociation)$/,
  /^SSM::(Document|Association|MaintenanceWindow\w*|PatchBaseline)$/,
  /^ElasticBeanstalk::(Application(Version)?|ConfigurationTemplate)$|^Route53::RecordSet(Group)?$/,
];

/** Types that cost nothing while they stand idle and empty, and what they are charged for. */
const BY_USAGE: [type: RegExp, what: string][] = [
  [/^(S3::Bucket|ECR::Repository|Backup::\w+)$/, 'Storage and requests'],
  [/^(Lambda|Serverless|CloudFront)::Function$|^Lambda::EventSourceMapping$/, 'Requests and time'],
  [/^(SQS::Queue|SNS::(Topic|Subscription)|Events::\w+|Scheduler::\w+|Pipes::Pipe)$/, 'Requests'],
  [
    /^ApiGateway(V2)?::(RestApi|Api|Stage)$|^Serverless::(Http)?Api$|^AppSync::(?!ApiCache)/,
    'Requests',
  ],
  [/^(StepFunctions|Serverless)::StateMachine$|^SES::|^Athena::(?!Capacity)/, 'Requests'],
  [
    /^Serverless::SimpleTable$|^EFS::FileSystem$|^DynamoDB::(Global)?Table$/,
    'Storage and requests',
  ],
  [/^Logs::|^EC2::FlowLog$|^CloudTrail::Trail$|^Config::|^KinesisFirehose::/, 'Data taken in'],
  [/^CloudFront::Distribution$|^EC2::VPCPeeringConnection$/, 'Data transferred'],
  [/^(CodeBuild|CodePipeline|Glue)::(?!Fleet|DevEndpoint)|^EKS::FargateProfile$/, 'Time run'],
  [/^Lambda::(Version|Alias)$|^SSM::Parameter$|^ServiceDiscovery::/, 'Requests'],
  [/^Cognito::UserPool$|^CodeCommit::Repository$/, 'Active users'],
  [/^IoT::TopicRule$|^ServiceCatalog::(?!CloudFormationProvisionedProduct)/, 'Requests'],
  [/^(DocDB|Neptune)::DBCluster$/, 'Storage and I/O'],
];

const nameOf = (type: string) => (type.startsWith('AWS::') ? type.slice(5) : '');

export function isFree(type: string): boolean {
  return FREE.some((pattern) => pattern.test(nameOf(type)));
}

export function usageOf(type: string): string | undefined {
  return BY_USAGE.find(([pattern]) => pattern.test(nameOf(type)))?.[1];
}
