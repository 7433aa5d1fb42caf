import { setTimeout as sleep } from 'node:timers/promises';
import {
  CreateStackCommand,
  DeleteStackCommand,
  UpdateTerminationProtectionCommand,
  type CloudFormationClient,
  type CreateStackInput,
} from '@aws-sdk/client-cloudformation';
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
import { serviceCalls } from './services';
import { readEvents, readValidationErrors } from './stack-events';
import * as reads from './stack-reads';
import type { Cloud, CreateRequest } from './types';

/** Retrying a throttled page here keeps the pages that were read before it. */
const THROTTLED_READ_RETRIES = 2;

export function createCloud(db: Db, target: Target, connection: Connection): Cloud {
  const readBudget = new Budget(db, target.scope, 'read', target.readsPerSecond);
  const writeBudget = new Budget(db, target.scope, 'write', target.writesPerSecond);
  const RoleARN = target.executionRoleArn ?? undefined;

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

  return {
    connect: () => connection.call(async () => {}),
    reconnect() {
      connection.drop();
      return connection.call(async ({ callerArn }) => callerArn);
    },
    reserveWrite: async () => (await writeBudget.reserve()).at,

    async createStack(request, abortSignal) {
      const command = new CreateStackCommand({ ...createStackInput(request), RoleARN });
      const { StackId } = await write((client) => client.send(command, { abortSignal }));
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
      await write((client) => client.send(command));
    },
    async protectStack(StackName, EnableTerminationProtection) {
      const command = new UpdateTerminationProtectionCommand({
        StackName,
        EnableTerminationProtection,
      });
      await write((client) => client.send(command));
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

    resources: resourceCalls(connection, target.accountId),
    changeSets: changeSetCalls(read, write, RoleARN),
    drift: driftCalls(read, write),
    scans: scanCalls(read, write),
    ...serviceCalls(connection, target.accountId),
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
