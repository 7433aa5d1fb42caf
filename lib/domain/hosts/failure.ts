import type { Cause } from '@/lib/domain/lifecycle/cause';
import { splitPath } from '@/lib/domain/lifecycle/nested';
import { isActionTask } from '../actions/record';
import { PROBE_TYPE, STEP_TYPE, type Task } from './task';

const QUOTED_LINES = 8;
const MAX_QUOTED = 1200;

type Advice = Pick<Cause, 'explanation' | 'hint' | 'actor'>;

const ADVICE = {
  step_failed: (task) => ({
    explanation: null,
    hint: isActionTask(task)
      ? 'Read its output, and run the action again once the cause is mended.'
      : 'The stacks are still up. Read its output, and run the step again once the cause is mended.',
    actor: null,
  }),
  probe_failed: ({ action }) => ({
    explanation: 'The stacks are up, and what should be running there does not answer.',
    hint:
      action.type === 'run'
        ? "Read the probe's output, and run it again if it only needed more time."
        : 'Check that the service has started, and that its firewall lets the portal in. Then run the probe again.',
    actor: null,
  }),
  host_unreachable: ({ access }) => ({
    explanation: 'The host did not come within reach in its time to boot.',
    hint:
      access.via === 'ssm'
        ? 'It needs the SSM agent, an instance profile with AmazonSSMManagedInstanceCore, and a route to the service.'
        : `Its firewall must let the portal in on port ${access.port}, and its subnet needs a route to the portal.`,
    actor: 'admin',
  }),
  host_login: () => ({
    explanation: 'The host answers, and will not run commands for this user.',
    hint: 'Check "user:" under "hosts:" against the image: ec2-user for Amazon Linux, ubuntu for Ubuntu, admin for Debian. It needs sudo without a password.',
    actor: 'admin',
  }),
  host_host_key: () => ({
    explanation:
      "Either its key has been replaced, or something else answers at the instance's address.",
    hint: 'Nothing was sent to it. Tear the environment down and launch it again.',
    actor: 'user',
  }),
  host_forbidden: () => ({
    explanation: null,
    hint: 'An admin can allow the address with the setting STACKLEASE_ALLOW_ADDRESSES.',
    actor: 'admin',
  }),
  host_refused: () => ({ explanation: null, hint: null, actor: 'admin' }),
  permission: () => ({
    explanation: "The target's credentials may not do what the step needs.",
    hint: 'Grant them the action that AWS names, and run the step again.',
    actor: 'admin',
  }),
} satisfies Record<string, (task: Task) => Advice>;

export type TaskFailure = keyof typeof ADVICE;

export function taskCause(
  stack: string,
  task: Task,
  kind: TaskFailure,
  {
    path,
    host,
    note,
    output,
  }: { path: string; host: string | null; note: string | null; output: string },
): Cause {
  const said = output
    .split('\n')
    .filter((line) => line.trim() && !/^\[.*Trying again\.\]$/.test(line));
  const quoted = said.slice(-QUOTED_LINES).join('\n').slice(-MAX_QUOTED).toWellFormed();
  return {
    stack,
    kind,
    ...splitPath(path),
    title: `“${task.title}”${host ? ` on ${host}` : ''}`,
    resourceType: task.isProbe ? PROBE_TYPE : STEP_TYPE,
    reason: [note, quoted].filter(Boolean).join('\n'),
    ...ADVICE[kind](task),
  };
}
