import { setTimeout as sleep } from 'node:timers/promises';
import {
  CreateStackCommand,
  DeleteStackCommand,
  UpdateTerminationProtectionCommand,
  type CloudFormationClient,
  type CreateStackInput,
} from '@aws-sdk/client-cloudformation';
import type { Scarce } from '@/lib/domain/guardrails/headroom';
import { backoffMs } from '@/lib/domain/lifecycle/pacing';
import type { Target } from '@/lib/generated/prisma/client';
import type { Db } from '@/lib/server/db/client';
import { Budget } from './budget';
import { changeSetCalls } from './change-sets';
import type { Connection } from './connection';
import { driftCalls } from './drift';
import { AwsFailure, isThrottled } from './failure';
import { RecentReads } from './recent-reads';
import { resourceCalls } from './resources';
import { scanCalls } from './scans';
import { readEvents, readValidationErrors } from './stack-events';
import * as reads from './stack-reads';
import type { Cloud, CreateRequest, Ec2Kind } from './types';

/** Retrying a throttled page here keeps the pages that were read before it. */
const THROTTLED_READ_RETRIES = 2;

export function createCloud(db: Db, target: Target, connection: Connection): Cloud {
  const readBudget = new Budget(db, target.scope, 'read', target.readsPerSecond);
  const writeBudget = new Budget(db, target.scope, 'write', target.writesPerSecond);
  const RoleARN = target.executionRoleArn ?? undefined;
  const bucketRef = (Bucket: string) => ({ Bucket, ExpectedBucketOwner: target.accountId });
  // These clients are large, and many installations never need them.
  const s3 = () => import('./template-bucket');
  const ec2 = () => import('./ec2');
  const ecs = () => import('./ecs');
  const logs = () => import('./logs');
  const secretsManager = () => import('./secrets-manager');
  const networks = () => import('./networks');
  const route53 = () => import('./route-53');
  const ssm = () => import('./ssm');
  const stock = () => import('./stock');
  const iam = () => import('./iam');
  const pricing = () => import('./pricing');
  const instanceControl = () => import('./instance-control');

  async function call<T>(budget: Budget, send: (client: CloudFormationClient) => Promise<T>) {
    try {
      return await connection.call(({ cloudFormation }) => send(cloudFormation));
    } catch (error) {
      if (isThrottled(error)) await budget.slowDown();
      throw error;
    }
  }

  const read: reads.Read = async (send) => {
    for (let retries = 0; ; retries++) {
      await sleep((await readBudget.reserve()).inMs);
      try {
        return await call(readBudget, send);
      } catch (error) {
        if (!isThrottled(error) || retries === THROTTLED_READ_RETRIES) throw error;
        await sleep(backoffMs(retries, Math.random()));
      }
    }
  };

  const write: reads.Read = (send) => call(writeBudget, send);

  const recentExports = new RecentReads(() => reads.listExports(read));
  const recentEc2 = new RecentReads((kind: Ec2Kind) =>
    connection.call(async ({ config }) => (await ec2()).describeAll(config, kind)),
  );

  const recentStock = new RecentReads((kind: Scarce) =>
    connection.call(async ({ config }) =>
      (await stock()).readStock(config, target.accountId, kind),
    ),
  );

  return {
    connect: () => connection.call(async () => {}),
    reconnect() {
      connection.drop();
      return connection.call(async ({ callerArn }) => callerArn);
    },
    readRoleArn: (name) =>
      connection.call(async ({ config }) => (await iam()).readRoleArn(config, name)),
    findMissing: (holder, grant) =>
      connection.call(async ({ config }) => (await iam()).findMissing(config, holder, grant)),
    reserveWrite: async () => (await writeBudget.reserve()).at,

    async createStack(request, abortSignal) {
      const command = new CreateStackCommand({ ...createStackInput(request), RoleARN });
      const { StackId } = await call(writeBudget, (client) =>
        client.send(command, { abortSignal }),
      );
      if (!StackId)
        throw new AwsFailure('unreachable', 'The answer to CreateStack named no stack.');
      return StackId;
    },
    async deleteStack(arn, token, { retain, force } = {}) {
      const command = new DeleteStackCommand({
        StackName: arn,
        ClientRequestToken: token,
        RoleARN,
        RetainResources: retain?.length ? retain : undefined,
        DeletionMode: force ? 'FORCE_DELETE_STACK' : undefined,
      });
      await call(writeBudget, (client) => client.send(command));
    },
    async protectStack(StackName, EnableTerminationProtection) {
      const command = new UpdateTerminationProtectionCommand({
        StackName,
        EnableTerminationProtection,
      });
      await call(writeBudget, (client) => client.send(command));
    },

    describeStack: (nameOrArn) => reads.describeStack(read, nameOrArn),
    describeAllStacks: () => reads.describeAllStacks(read),
    readTemplate: (arn, stage) => reads.readTemplate(read, arn, stage),
    listImporters: (exportName) => reads.listImporters(read, exportName),
    readEvents: (arn, cursor) => readEvents(read, arn, cursor),
    readValidationErrors: (arn, changeSetArn) => readValidationErrors(read, arn, changeSetArn),
    listResources: (arn) => reads.listResources(read, arn),
    listStacksInProgress: () => reads.listStacksInProgress(read),

    listExports: (since) => recentExports.get('all', since),
    describeEc2: (kind, since) => recentEc2.get(kind, since),
    readStock: (kind, since) => recentStock.get(kind, since),
    listFindable: ({ kind, vpcId, withTags }) =>
      connection.call(async ({ config }) =>
        kind === 'hosted_zone'
          ? (await route53()).listZones(config, target.accountId, { vpcId, withTags })
          : (await networks()).listNetworkParts(config, kind, vpcId),
      ),
    describeInstances: (ids) =>
      connection.call(async ({ config }) => (await ec2()).describeInstances(config, ids)),
    readImageNames: (ids) =>
      connection.call(async ({ config }) => (await ec2()).readImageNames(config, ids)),
    sendCommand: (instanceId, script, comment) =>
      connection.call(async ({ config }) =>
        (await ssm()).sendCommand(config, instanceId, script, comment),
      ),
    readInvocation: (instanceId, commandId) =>
      connection.call(async ({ config }) =>
        (await ssm()).readInvocation(config, instanceId, commandId),
      ),
    readSecret: (arn) =>
      connection.call(async ({ config }) => (await secretsManager()).readSecret(config, arn)),

    listGroupInstances: (group, stackArn) =>
      connection.call(async ({ config }) =>
        (await ec2()).listGroupInstances(config, group, stackArn),
      ),
    readConsoleOutput: (instanceId) =>
      connection.call(async ({ config }) => (await ec2()).readConsoleOutput(config, instanceId)),
    readStoppedTasks: (serviceArn) =>
      connection.call(async ({ config }) => (await ecs()).readStoppedTasks(config, serviceArn)),
    readLog: (group, from, to) =>
      connection.call(async ({ config }) => (await logs()).readLog(config, group, from, to)),
    readProducts: (region, query, signal) =>
      connection.call(async ({ config }) =>
        (await pricing()).readProducts(config, region, query, signal),
      ),

    uploadTemplate: (bucket, key, body) =>
      connection.call(async ({ config }) =>
        (await s3()).uploadTemplate(config, bucketRef(bucket), key, body),
      ),
    createTemplateBucket: (bucket) =>
      connection.call(async ({ config }) =>
        (await s3()).createTemplateBucket(config, bucketRef(bucket)),
      ),
    resources: resourceCalls(connection, target.accountId),
    changeSets: changeSetCalls(read, write, RoleARN),
    drift: driftCalls(read, write),
    scans: scanCalls(read, write),
    withInstances: (work) =>
      connection.call(async ({ config }) => work((await instanceControl()).instanceCalls(config))),
  };
}

function createStackInput(request: CreateRequest): CreateStackInput {
  const { template } = request;
  return {
    StackName: request.name,
    ClientRequestToken: request.token,
    ...('url' in template ? { TemplateURL: template.url } : { TemplateBody: template.body }),
    Parameters: Object.entries(request.parameters).map(([ParameterKey, ParameterValue]) => ({
      ParameterKey,
      ParameterValue,
    })),
    Capabilities: request.capabilities,
    Tags: Object.entries(request.tags).map(([Key, Value]) => ({ Key, Value })),
    TimeoutInMinutes: request.timeoutMinutes,
    OnFailure: request.rollback ? 'ROLLBACK' : 'DO_NOTHING',
  };
}
