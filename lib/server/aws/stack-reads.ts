import {
  DescribeStacksCommand,
  GetTemplateCommand,
  ListExportsCommand,
  ListImportsCommand,
  ListStackResourcesCommand,
  ListStacksCommand,
  StackStatus,
  type CloudFormationClient,
  type Stack,
} from '@aws-sdk/client-cloudformation';
import { isInProgress } from '@/lib/domain/lifecycle/stack-status';
import { isMissingStack, isRefused } from './failure';
import { pages } from './pages';
import type { StackDescription, StackExport, StackResource } from './types';

/** Makes one call within the read budget. */
export type Read = <T>(send: (client: CloudFormationClient) => Promise<T>) => Promise<T>;

export function unlessMissing(error: unknown): undefined {
  if (!isMissingStack(error)) throw error;
}

export async function describeStack(
  read: Read,
  StackName: string,
): Promise<StackDescription | undefined> {
  const answer = await read((client) =>
    client.send(new DescribeStacksCommand({ StackName })),
  ).catch(unlessMissing);
  return descriptionOf(answer?.Stacks?.[0]);
}

export async function* describeAllStacks(read: Read): AsyncGenerator<StackDescription> {
  for await (const { Stacks = [] } of pages((NextToken) =>
    read((client) => client.send(new DescribeStacksCommand({ NextToken }))),
  )) {
    yield* Stacks.flatMap((stack) => descriptionOf(stack) ?? []);
  }
}

function descriptionOf(stack: Stack | undefined): StackDescription | undefined {
  if (!stack?.StackId || !stack.StackStatus) return undefined;
  return {
    arn: stack.StackId,
    name: stack.StackName ?? '',
    isNested: Boolean(stack.ParentId),
    createdAt: stack.CreationTime ?? new Date(),
    updatedAt: stack.LastUpdatedTime ?? null,
    terminationProtection: stack.EnableTerminationProtection,
    status: stack.StackStatus,
    reason: stack.StackStatusReason ?? null,
    description: stack.Description ?? null,
    parameters: Object.fromEntries(
      (stack.Parameters ?? []).map(({ ParameterKey = '', ParameterValue = '' }) => [
        ParameterKey,
        ParameterValue,
      ]),
    ),
    tags: Object.fromEntries((stack.Tags ?? []).map(({ Key, Value }) => [Key, Value])),
    outputs: (stack.Outputs ?? []).map((output) => ({
      key: output.OutputKey ?? '',
      value: output.OutputValue ?? '',
      description: output.Description ?? null,
    })),
  };
}

export async function listResources(read: Read, StackName: string): Promise<StackResource[]> {
  const resources: StackResource[] = [];
  for await (const { StackResourceSummaries = [] } of pages((NextToken) =>
    read((client) => client.send(new ListStackResourcesCommand({ StackName, NextToken }))),
  )) {
    for (const summary of StackResourceSummaries) {
      if (!summary.LogicalResourceId || !summary.ResourceStatus) continue;
      resources.push({
        logicalId: summary.LogicalResourceId,
        physicalId: summary.PhysicalResourceId ?? '',
        resourceType: summary.ResourceType ?? '',
        status: summary.ResourceStatus,
        reason: summary.ResourceStatusReason ?? null,
        updatedAt: summary.LastUpdatedTimestamp ?? new Date(),
      });
    }
  }
  return resources;
}

export async function listStacksInProgress(read: Read): Promise<Set<string>> {
  const StackStatusFilter = Object.values(StackStatus).filter(isInProgress);
  const arns = new Set<string>();
  for await (const { StackSummaries = [] } of pages((NextToken) =>
    read((client) => client.send(new ListStacksCommand({ StackStatusFilter, NextToken }))),
  )) {
    // An emulator may ignore the filter.
    for (const { StackId = '', StackStatus: status = '' } of StackSummaries)
      if (isInProgress(status)) arns.add(StackId);
  }
  return arns;
}

export async function listExports(read: Read): Promise<StackExport[]> {
  const exports: StackExport[] = [];
  for await (const { Exports = [] } of pages((NextToken) =>
    read((client) => client.send(new ListExportsCommand({ NextToken }))),
  )) {
    for (const { Name = '', ExportingStackId = '' } of Exports) {
      exports.push({ name: Name, stackArn: ExportingStackId });
    }
  }
  return exports;
}

export async function readTemplate(
  read: Read,
  StackName: string,
  TemplateStage: 'Original' | 'Processed' = 'Processed',
): Promise<string> {
  const { TemplateBody = '' } = await read((client) =>
    client.send(new GetTemplateCommand({ StackName, TemplateStage })),
  );
  return TemplateBody;
}

export async function listImporters(read: Read, ExportName: string): Promise<string[]> {
  const names: string[] = [];
  try {
    for await (const { Imports = [] } of pages((NextToken) =>
      read((client) => client.send(new ListImportsCommand({ ExportName, NextToken }))),
    )) {
      names.push(...Imports);
    }
  } catch (error) {
    // AWS says "none" with an error.
    if (!isRefused(error) || !/is not imported by any stack/.test(error.message)) throw error;
  }
  return names;
}
