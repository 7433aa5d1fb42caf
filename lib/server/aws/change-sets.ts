import {
  CancelUpdateStackCommand,
  ContinueUpdateRollbackCommand,
  CreateChangeSetCommand,
  DeleteChangeSetCommand,
  DescribeChangeSetCommand,
  ExecuteChangeSetCommand,
  type DescribeChangeSetInput,
} from '@aws-sdk/client-cloudformation';
import type { Capability } from '@/lib/domain/blueprint/capabilities';
import { reportedChanges, type ReportedChange } from './change-reports';
import { AwsFailure, isAbsent, isMissingStack, isRefused } from './failure';
import { pages } from './pages';
import type { Read } from './stack-reads';

export interface ChangeSetRequest {
  stackName: string;
  /** Also its ClientToken. */
  name: string;
  /** Without one, the stack keeps its own. */
  template?: { body: string } | { url: string };
  /** Null keeps the stack's present value. */
  parameters: Record<string, string | null>;
  capabilities: Capability[];
  withNested: boolean;
}

export interface ChangeSetState {
  arn: string;
  stackArn: string;
  status: 'pending' | 'ready' | 'empty' | 'failed';
  reason: string | null;
  execution: 'available' | 'started' | 'unavailable';
  /** Reads what it lists, with the values before and after. */
  changes(): Promise<ReportedChange[]>;
}

export type ChangeSetCalls = ReturnType<typeof changeSetCalls>;

const NO_CHANGES = /didn't contain changes|^No updates are to be performed/;

/** Some emulators say so at once, where AWS makes a change set that fails. */
export function saysNoChanges(error: unknown): boolean {
  return isRefused(error) && NO_CHANGES.test(error.message);
}

/** It is in no state for the call: still being made, or no longer to be executed. */
export function isChangeSetUnfit(error: unknown): boolean {
  return isRefused(error) && /^InvalidChangeSetStatus/.test(error.details.awsCode ?? '');
}

export function changeSetCalls(read: Read, write: Read, RoleARN: string | undefined) {
  const page = (request: DescribeChangeSetInput) =>
    read((client) => client.send(new DescribeChangeSetCommand(request)));

  async function allChanges(request: DescribeChangeSetInput) {
    const changes = [];
    for await (const { Changes = [] } of pages((NextToken) =>
      page({ ...request, NextToken: NextToken ?? request.NextToken }),
    ))
      changes.push(...Changes);
    return changes;
  }

  return {
    /** Tags are left out, which keeps them: to retag is to update every resource. */
    async create({
      stackName,
      name,
      template,
      parameters,
      capabilities,
      withNested,
    }: ChangeSetRequest) {
      const command = new CreateChangeSetCommand({
        StackName: stackName,
        ChangeSetName: name,
        ClientToken: name,
        RoleARN,
        ChangeSetType: 'UPDATE',
        ...(!template
          ? { UsePreviousTemplate: true }
          : 'url' in template
            ? { TemplateURL: template.url }
            : { TemplateBody: template.body }),
        Parameters: Object.entries(parameters).map(([ParameterKey, ParameterValue]) =>
          ParameterValue === null
            ? { ParameterKey, UsePreviousValue: true }
            : { ParameterKey, ParameterValue },
        ),
        Capabilities: capabilities,
        IncludeNestedStacks: withNested,
      });
      const { Id, StackId } = await write((client) => client.send(command));
      if (!Id || !StackId)
        throw new AwsFailure('unreachable', 'The answer to CreateChangeSet named no change set.');
      return { arn: Id, stackArn: StackId };
    },

    /** By its id, or by its name and its stack's. `undefined` where there is none. */
    async describe(ChangeSetName: string, StackName?: string): Promise<ChangeSetState | undefined> {
      const first = await page({ ChangeSetName, StackName }).catch(unlessGone);
      if (!first) return undefined;
      const {
        ChangeSetId: arn = '',
        Status,
        StatusReason = '',
        ExecutionStatus = '',
        NextToken,
      } = first;
      const isPending = Status === 'CREATE_PENDING' || Status === 'CREATE_IN_PROGRESS';
      const failure = NO_CHANGES.test(StatusReason) ? 'empty' : 'failed';
      return {
        arn,
        stackArn: first.StackId ?? '',
        status: Status === 'CREATE_COMPLETE' ? 'ready' : isPending ? 'pending' : failure,
        reason: StatusReason || null,
        execution:
          ExecutionStatus === 'AVAILABLE'
            ? 'available'
            : ExecutionStatus.startsWith('EXECUTE_')
              ? 'started'
              : 'unavailable',
        async changes() {
          const rest = NextToken ? await allChanges({ ChangeSetName: arn, NextToken }) : [];
          // With values AWS may drop changes, so the plain list is the one that counts.
          const valued = await allChanges({
            ChangeSetName: arn,
            IncludePropertyValues: true,
          }).catch((error: unknown) => (isRefused(error) ? [] : Promise.reject(error)));
          return reportedChanges([...(first.Changes ?? []), ...rest], valued);
        },
      };
    },

    async execute(ChangeSetName: string, ClientRequestToken: string): Promise<void> {
      const command = new ExecuteChangeSetCommand({
        ChangeSetName,
        ClientRequestToken,
        DisableRollback: false,
      });
      await write((client) => client.send(command));
    },

    /** Those of its nested stacks go with it. */
    async remove(ChangeSetName: string, StackName?: string): Promise<void> {
      await write((client) =>
        client.send(new DeleteChangeSetCommand({ ChangeSetName, StackName })),
      ).catch(unlessGone);
    },

    async cancelUpdate(StackName: string, ClientRequestToken: string): Promise<void> {
      await write((client) =>
        client.send(new CancelUpdateStackCommand({ StackName, ClientRequestToken })),
      );
    },

    async continueRollback(
      StackName: string,
      ClientRequestToken: string,
      skip: string[],
    ): Promise<void> {
      const ResourcesToSkip = skip.length > 0 ? skip : undefined;
      const command = new ContinueUpdateRollbackCommand({
        StackName,
        ClientRequestToken,
        RoleARN,
        ResourcesToSkip,
      });
      await write((client) => client.send(command));
    },
  };
}

function unlessGone(error: unknown): undefined {
  const isGone =
    isAbsent(error) ||
    isMissingStack(error) ||
    (isRefused(error) && / does not exist/.test(error.message));
  if (!isGone) throw error;
}
