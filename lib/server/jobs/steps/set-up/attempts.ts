import { setTimeout as sleep } from 'node:timers/promises';
import { folderFor, payloadOf, type Ending } from '@/lib/domain/hosts/protocol';
import { ADDRESS, type Task } from '@/lib/domain/hosts/task';
import { writeDuration } from '@/lib/domain/typed-time';
import { sha256 } from '@/lib/server/core/ids';
import { HostTrouble } from '@/lib/server/hosts/trouble';
import { runCommand } from './command';
import type { Journal } from './journal';
import { addressOfHost, openShell, type Destination } from './reach';

const BETWEEN_ATTEMPTS_MS = 3000;

/** One task on one host, or a probe that has none. */
export interface Assignment extends Destination {
  task: Task;
  journal: Journal;
  values: Record<string, string>;
}

type Result = { failure?: string; exitCode?: number | null };

/** A step has its retries, and a probe its time. Gives why the last attempt failed, if it did. */
export async function tryUntilDone(assignment: Assignment): Promise<Result> {
  const { task, journal, signal } = assignment;
  for (;;) {
    const result = await attempt(assignment);
    const { attempt: number, startedAt } = journal.row;
    const mayTryAgain = task.isProbe
      ? Date.now() + BETWEEN_ATTEMPTS_MS < Number(startedAt) + task.timeoutSeconds * 1000
      : number <= task.retries;
    if (!result.failure) return result;
    if (!mayTryAgain) {
      const tries = task.isProbe
        ? `It did not pass within ${writeDuration(task.timeoutSeconds)}. `
        : number > 1
          ? `It was tried ${number} times. `
          : '';
      return { ...result, failure: tries + result.failure };
    }
    const note = `${result.failure} Trying again.`;
    const next = { status: 'connecting', attempt: number + 1, bytesRead: 0, note } as const;
    await journal.write(next, journal.row.output.endsWith(`[${note}]\n`) ? '' : `[${note}]\n`);
    await sleep(BETWEEN_ATTEMPTS_MS, undefined, { signal });
  }
}

async function attempt(assignment: Assignment): Promise<Result> {
  const { run, task, journal, values, signal } = assignment;
  const { action, access, timeoutSeconds, isProbe } = task;
  if (!('text' in action)) return probe(assignment, action);

  const { path, attempt: number } = journal.row;
  const folderOf = (attempt: number) =>
    folderFor(`${task.id}-${sha256(run.step.token + path).slice(0, 16)}-${attempt}`);
  const ending = await runCommand(
    { journal, access, signal, open: () => openShell(assignment, access, path) },
    {
      action,
      timeoutSeconds,
      folder: folderOf(number),
      payload: payloadOf(action.text, values),
      discard: isProbe && number > 1 ? folderOf(number - 1) : undefined,
    },
  );
  return resultOf(ending, timeoutSeconds);
}

function resultOf(ending: Ending, timeoutSeconds: number): Result {
  if (ending === 'timeout')
    return { failure: `It was stopped after its timeout of ${writeDuration(timeoutSeconds)}.` };
  if (ending === 'lost')
    return { failure: 'It is gone from the host without a result, as after a reboot.' };
  const { exitCode } = ending;
  return { exitCode, failure: exitCode === 0 ? undefined : `It exited with ${exitCode}.` };
}

async function probe(
  assignment: Assignment,
  action: Extract<Task['action'], { type: 'url' | 'port' }>,
): Promise<Result> {
  const { run, task, journal, values, signal } = assignment;
  const { hosts } = run.runtime;
  try {
    const address = values[ADDRESS]?.trim() ?? (await addressOfHost(assignment, task.access));
    const answer = await (action.type === 'url'
      ? hosts.probeUrl(address, signal)
      : hosts.probePort(address, action.port, signal));
    await journal.write({}, `${answer}\n`);
    return {};
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof HostTrouble && error.kind === 'unreachable')
      return { failure: error.message };
    throw error;
  }
}
