import type { Scarce, Stock } from '@/lib/domain/guardrails/headroom';
import type { ScanCalls } from './scans';
import type { MissingPermission } from '@/lib/contracts/onboarding';
import type { AwsProfile } from '@/lib/contracts/targets';
import type { Capability } from '@/lib/domain/blueprint/capabilities';
import type { Findable, FindableKind } from '@/lib/domain/compose/findable';
import type { Product, ProductQuery } from '@/lib/domain/cost/price-list';
import type { StackEventFacts, StackOutput } from '@/lib/domain/lifecycle/stack';
import type { Grant } from '@/lib/domain/onboarding/grant';
import type { Addresses, Capacity, SleeperState } from '@/lib/domain/sleep/sleepers';
import type { Provenance } from '@/lib/domain/teardown/containers';
import type { Target } from '@/lib/generated/prisma/client';
import type { ChangeSetCalls } from './change-sets';
import type { DriftCalls } from './drift';
import type { Route } from './route';

export interface StackEvent extends StackEventFacts {
  awsEventId: string;
  physicalId: string | null;
  /** The way to its logs: a custom resource's ServiceToken, or a function's own log group. */
  logsLead: string | null;
}

export interface StackDescription {
  arn: string;
  name: string;
  isNested: boolean;
  createdAt: Date;
  updatedAt: Date | null;
  /** AWS says this only of a stack that is asked for by its name or id. */
  terminationProtection: boolean | undefined;
  status: string;
  reason: string | null;
  description: string | null;
  /** A NoEcho one reads `****`, and one of an SSM type has its key. */
  parameters: Record<string, string>;
  tags: Record<string, string>;
  outputs: StackOutput[];
}

export interface StackResource {
  logicalId: string;
  physicalId: string;
  resourceType: string;
  status: string;
  reason: string | null;
  updatedAt: Date;
}

/** Its value is left behind, since it may be an output that its blueprint masks. */
export interface StackExport {
  name: string;
  stackArn: string;
}

/** What follows `Describe` in the name of the EC2 call. */
export type Ec2Kind = 'Vpcs' | 'Subnets' | 'SecurityGroups' | 'KeyPairs' | 'AvailabilityZones';

export interface Ec2Thing {
  id: string;
  name?: string;
  vpcId?: string;
  isDefault?: boolean;
  /** A subnet's. */
  cidr?: string;
  /** What else tells it from its like, such as a CIDR block or a zone. */
  facts: (string | undefined)[];
}

/** Everything of one kind, in one VPC if it lives in one. */
export interface FindableQuery {
  kind: FindableKind;
  vpcId?: string;
  /** A hosted zone's tags take calls of their own. */
  withTags: boolean;
}

export interface Instance {
  id: string;
  state: string;
  publicIp: string | null;
  privateIp: string | null;
  imageId: string | null;
  keyName: string | null;
}

export interface InspectedInstance {
  id: string;
  state: string;
  tags: Record<string, string>;
  /** Those of its first network interface. */
  groups: string[];
  interfaceId: string | undefined;
  addresses: Addresses;
}

export interface InstanceCalls {
  /** Those that EC2 still knows. */
  inspect(ids: string[]): Promise<InspectedInstance[]>;
  reboot(id: string): Promise<unknown>;
  stop(id: string): Promise<unknown>;
  start(id: string): Promise<unknown>;
  setGroups(instance: InspectedInstance, groups: string[]): Promise<unknown>;
  /** These two are about its termination protection. */
  isProtected(id: string): Promise<boolean>;
  protect(id: string, isOn: boolean): Promise<unknown>;
}

export interface Invocation {
  /** SSM's word, such as `InProgress`, `Success` or `DeliveryTimedOut`. */
  status: string;
  hasEnded: boolean;
  stdout: string;
  stderr: string;
}

export interface CreateRequest {
  name: string;
  token: string;
  template: { body: string } | { url: string };
  parameters: Record<string, string>;
  capabilities: Capability[];
  tags: Record<string, string>;
  timeoutMinutes: number;
  rollback: boolean;
}

/** Both work only on a stack in DELETE_FAILED. */
export type Leaving = { retain?: string[]; force?: boolean };

/** A resource, by what its stack knows of it. */
export interface Thing {
  resourceType: string;
  physicalId: string;
}

export interface Emptying {
  removed: number;
  /** `going` is what AWS has been told to delete, and may take a while over. */
  left: 'none' | 'more' | 'going';
}

export interface Snapshot {
  id: string;
  /** Absent while it is being taken. */
  createdAt: Date | undefined;
}

/** Calls to a resource's own service, which are outside the CloudFormation budget. */
export interface ResourceCalls {
  /** `unreadable` where AWS has no read that could show it to be gone. */
  find(thing: Thing): Promise<Provenance | 'absent' | 'unreadable'>;
  /** Deletes one batch of what a bucket, a repository or a vault holds. */
  emptySome(thing: Thing): Promise<Emptying>;
  /** Deletes a snapshot, a log group or an empty bucket. */
  remove(thing: Thing): Promise<void>;
  /** Those that do not go with the resource. */
  listSnapshots(thing: Thing): Promise<Snapshot[]>;
  readSleeper(thing: Thing): Promise<SleeperState>;
  stop(thing: Thing): Promise<void>;
  start(thing: Thing, capacity: Capacity | null): Promise<void>;
}

/** Calls to AWS's other services, which are outside the CloudFormation budget. */
export interface ServiceCalls {
  /** With its path. */
  readRoleArn(name: string): Promise<string | undefined>;
  /** What of a grant the user or role `holder` lacks, as IAM's policy simulator has it. */
  findMissing(holder: string, grant: Grant): Promise<MissingPermission[]>;
  /** From AWS's price list, for any region. */
  readProducts(region: string, query: ProductQuery, signal: AbortSignal): Promise<Product[]>;
  /** The answer may be some seconds old, but not older than the time `since`. */
  describeEc2(kind: Ec2Kind, since?: number): Promise<Ec2Thing[]>;
  /** How many of a scarce thing the region has, and may have. */
  readStock(kind: Scarce, since?: number): Promise<Stock>;
  listFindable(query: FindableQuery): Promise<Findable[]>;
  /** Those that EC2 still knows. */
  describeInstances(ids: string[]): Promise<Instance[]>;
  /** By id. */
  readImageNames(ids: string[]): Promise<Map<string, string>>;
  /** Has SSM run a shell script as root, and gives the command's id. */
  sendCommand(instanceId: string, script: string, comment: string): Promise<string>;
  readInvocation(instanceId: string, commandId: string): Promise<Invocation>;
  /** The current value of a Secrets Manager secret. */
  readSecret(arn: string): Promise<string>;
  /** The instances that a stack's scaling group has launched, oldest first. */
  listGroupInstances(group: string, stackArn: string): Promise<string[]>;
  /** These three give lines of text, oldest first, with no secret masked. */
  readConsoleOutput(instanceId: string): Promise<string>;
  readStoppedTasks(serviceArn: string): Promise<string>;
  readLog(group: string, from: Date, to: Date): Promise<string>;
  /** Gives the URL for CreateStack. */
  uploadTemplate(bucket: string, key: string, body: string): Promise<string>;
  createTemplateBucket(bucket: string): Promise<void>;
  withInstances<T>(work: (calls: InstanceCalls) => Promise<T>): Promise<T>;
}

/**
 * One target's account and region. Every method throws an `AwsFailure`. Reads wait for the API
 * budget themselves; a write needs a slot from `reserveWrite`.
 */
export interface Cloud extends ServiceCalls {
  /** Gets credentials, and checks that they belong to the pinned account. */
  connect(): Promise<void>;
  /** Gets new credentials, and says whose they are. */
  reconnect(): Promise<string>;
  /** Takes the next place in the queue of writes, and gives its time. */
  reserveWrite(): Promise<Date>;
  /** Gives the StackId. Nothing is sent once `deadline` has aborted. */
  createStack(request: CreateRequest, deadline: AbortSignal): Promise<string>;
  deleteStack(arn: string, token: string, leaving?: Leaving): Promise<void>;
  protectStack(arn: string, isOn: boolean): Promise<void>;
  /** Every stack that is not deleted, a page at a time. */
  describeAllStacks(): AsyncIterable<StackDescription>;
  /** The template that the stack has now: after its transforms, unless the original is asked for. */
  readTemplate(arn: string, stage?: 'Original'): Promise<string>;
  /** The names of the stacks that import an export. */
  listImporters(exportName: string): Promise<string[]>;
  /** `undefined` where AWS says that there is no such stack. */
  describeStack(nameOrArn: string): Promise<StackDescription | undefined>;
  /** The events since `cursor`, oldest first, after the older ones that share its page. */
  readEvents(arn: string, cursor: string | null): Promise<StackEvent[] | undefined>;
  /** What early validation found, as events of the resources at fault. */
  readValidationErrors(arn: string, changeSetArn?: string): Promise<StackEvent[]>;
  listResources(arn: string): Promise<StackResource[]>;
  listStacksInProgress(): Promise<Set<string>>;
  /** The answer may be some seconds old, but not older than the time `since`. */
  listExports(since?: number): Promise<StackExport[]>;
  resources: ResourceCalls;
  changeSets: ChangeSetCalls;
  drift: DriftCalls;
  scans: ScanCalls;
}

export interface Aws {
  cloudOf(target: Target): Cloud;
  /** The same, in role sessions that are named after a user, for CloudTrail to show. */
  actingAs(user: { handle: string }): Aws;
  /** Finds out whose account a route leads to, and whether a simulator plays it. */
  identify(
    route: Omit<Route, 'simulated'>,
  ): Promise<{ accountId: string; callerArn: string; simulated: boolean }>;
  /** The endpoint that the machine's AWS settings give a profile in place of AWS. */
  configuredEndpoint(profile: string | null): Promise<string | null>;
  listProfiles(): Promise<AwsProfile[]>;
}
