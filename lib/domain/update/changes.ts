import { pathOf } from '../lifecycle/nested';
import { STACK_RESOURCE_TYPE } from '../lifecycle/stack-status';
import type { Fate } from '../teardown/receipt';

export const CHANGE_ACTIONS = ['add', 'modify', 'replace', 'remove'] as const;
export type ChangeAction = (typeof CHANGE_ACTIONS)[number];

export const RECREATIONS = ['never', 'conditionally', 'always'] as const;

export type PropertyChange = {
  /** Such as `InstanceType` or `Tags/0/Value`. */
  path: string;
  /** Null where there is none, or AWS did not say. */
  before: string | null;
  after: string | null;
  /** False where the new value comes from something that has yet to be made. */
  known: boolean;
  replaces: (typeof RECREATIONS)[number];
};

/** What an update does to one resource. */
export type Change = {
  within?: string;
  logicalId: string;
  resourceType: string;
  physicalId: string | null;
  action: ChangeAction;
  /** A replacement that AWS decides on only as it goes. */
  conditional: boolean;
  properties: PropertyChange[];
  /** The inputs that lead to it. */
  inputs: string[];
  /** The changed resources that it refers to. */
  follows: string[];
  /** What becomes of the data in it. */
  dataLoss: string | null;
};

export function isDestructive({ action }: Pick<Change, 'action'>): boolean {
  return action === 'replace' || action === 'remove';
}

/** What a yes is given to. A yes to "may be replaced" does not cover "is replaced". */
function consentKey(change: Change): string {
  return `${change.action}${change.conditional ? '?' : ''} ${pathOf(change)}`;
}

export function consentsFor(changes: Change[]): string[] {
  return changes
    .filter(isDestructive)
    .flatMap((change) => [consentKey(change), consentKey({ ...change, conditional: true })]);
}

/** To take an update back is to remove what it added, and to replace again what it replaced. */
export function consentsToUndo(changes: Change[]): string[] {
  const reversed = changes.flatMap((change): Change[] => {
    if (change.action === 'add') return [{ ...change, action: 'remove' }];
    return change.action === 'replace' ? [{ ...change, conditional: false }] : [];
  });
  return consentsFor(reversed);
}

export function lackingConsent(
  { allowed, allowsAny }: { allowed: string[]; allowsAny: boolean },
  changes: Change[],
): Change[] {
  const given = new Set(allowed);
  return allowsAny
    ? []
    : changes.filter((each) => isDestructive(each) && !given.has(consentKey(each)));
}

const HOLDINGS: [types: RegExp, holds: string][] = [
  [/^EC2::Instance$/, 'what is on its disks'],
  [/^(AutoScaling::AutoScalingGroup|EKS::Nodegroup)$/, "what is on its instances' disks"],
  [/^EC2::EIP$/, 'its address'],
  [/^(EC2::Volume|(EFS|FSx)::(FileSystem|Volume))$/, 'its files'],
  [/^S3(Express|Tables)?::\w*Bucket$/, 'its objects'],
  [/^(RDS|DocDB|Neptune)::(DBInstance|DBCluster)$/, 'its data'],
  [/^(DynamoDB|Cassandra|Timestream)::\w*(Table|Database|Keyspace)$/, 'its data'],
  [/^(Redshift|MemoryDB|EMR|EKS|DSQL)::Cluster$|^RedshiftServerless::Namespace$/, 'its data'],
  [/^ElastiCache::(CacheCluster|ReplicationGroup|ServerlessCache)$/, 'its data'],
  [/^(OpenSearchService|Elasticsearch)::Domain$|^OpenSearchServerless::Collection$/, 'its indexes'],
  [/^(SQS::Queue|Kinesis::Stream|MSK::\w*Cluster|AmazonMQ::Broker)$/, 'its messages'],
  [/^Logs::LogGroup$/, 'its logs'],
  [/^(ECR|CodeCommit|CodeArtifact)::Repository$/, 'what has been pushed to it'],
  [/^(Cognito::UserPool|DirectoryService::\w+AD)$/, 'its users'],
  [/^SecretsManager::Secret$/, 'its value'],
  [/^KMS::Key$/, 'all that is encrypted under it'],
  [/^Backup::BackupVault$/, 'its recovery points'],
];

/** `fate` is what its policy makes of the resource that is let go. */
export function dataLossOf(
  change: Pick<Change, 'resourceType' | 'action' | 'conditional'>,
  fate: Fate,
): string | null {
  const holds = HOLDINGS.find(([types]) =>
    types.test(change.resourceType.slice('AWS::'.length)),
  )?.[1];
  if (!holds || !isDestructive(change)) return null;
  const lead = change.conditional ? 'If it is replaced, the' : 'The';
  if (fate === 'retained')
    return `${lead} old one is kept with ${holds}, outside the environment, and may cost money.`;
  if (fate === 'snapshot') return `${lead} old one is deleted, and only a snapshot keeps ${holds}.`;
  return `${lead} ${change.action === 'remove' ? 'resource' : 'old one'} is deleted, and you lose ${holds}.`;
}

/** Without the nested stacks that only hold other changes. */
export function leafChanges(changes: Change[]): Change[] {
  const holders = new Set(changes.map(({ within }) => within));
  return changes.filter(
    (each) => each.resourceType !== STACK_RESOURCE_TYPE || !holders.has(pathOf(each)),
  );
}

const COUNTED = {
  add: 'to add',
  modify: 'to change',
  replace: 'to replace',
  conditional: 'that may be replaced',
  remove: 'to remove',
};

/** Such as `2 to add, 1 to replace`. */
export function summaryOfChanges(changes: Change[]): string {
  const kinds = leafChanges(changes).map(({ action, conditional }) =>
    conditional ? 'conditional' : action,
  );
  const parts = Object.entries(COUNTED).flatMap(([kind, words]) => {
    const count = kinds.filter((each) => each === kind).length;
    return count > 0 ? `${count} ${words}` : [];
  });
  return parts.join(', ') || 'No resource changes';
}

/** A change of which nothing is known but that it happens. */
export function bareChange(
  action: ChangeAction,
  { within, logicalId, resourceType }: Pick<Change, 'within' | 'logicalId' | 'resourceType'>,
): Change {
  return {
    within,
    logicalId,
    resourceType,
    action,
    physicalId: null,
    conditional: false,
    properties: [],
    inputs: [],
    follows: [],
    dataLoss: null,
  };
}
