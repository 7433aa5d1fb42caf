import { GetCommandInvocationCommand, SendCommandCommand, SSMClient } from '@aws-sdk/client-ssm';
import type { ClientConfig } from '../session';
import type { Invocation } from '../types';
import { using } from '../using';

/** For the agent to fetch a script, and again to run it. The portal's scripts are short. */
const PATIENCE_SECONDS = 60;
const UNDER_WAY = ['Pending', 'InProgress', 'Delayed', 'Cancelling'];

export function sendCommand(
  config: ClientConfig,
  instanceId: string,
  script: string,
  comment: string,
): Promise<string> {
  const command = new SendCommandCommand({
    InstanceIds: [instanceId],
    DocumentName: 'AWS-RunShellScript',
    Parameters: { commands: [script], executionTimeout: [String(PATIENCE_SECONDS)] },
    TimeoutSeconds: PATIENCE_SECONDS,
    Comment: comment.slice(0, 100),
  });
  return using(
    new SSMClient(config),
    async (ssm) => (await ssm.send(command)).Command?.CommandId ?? '',
  );
}

export function readInvocation(
  config: ClientConfig,
  InstanceId: string,
  CommandId: string,
): Promise<Invocation> {
  return using(new SSMClient(config), async (ssm) => {
    const answer = await ssm
      .send(new GetCommandInvocationCommand({ InstanceId, CommandId }))
      .catch((error: Error) => {
        // It takes a moment to appear, and its plugin another.
        if (!['InvocationDoesNotExist', 'InvalidPluginName'].includes(error.name)) throw error;
      });
    const { Status = 'Pending', StatusDetails = Status } = answer ?? {};
    return {
      status: StatusDetails,
      hasEnded: !UNDER_WAY.includes(Status),
      stdout: answer?.StandardOutputContent ?? '',
      stderr: answer?.StandardErrorContent ?? '',
    };
  });
}
