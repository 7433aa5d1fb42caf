import type { Api } from '@/lib/client/api';
import type { LaunchCheck } from '@/lib/contracts/check-up';
import { LAUNCH_CHECK_STATUSES, STAGE_WORDS } from '@/lib/domain/check-up/launch-check';
import { EXIT_CODES } from '../exit';
import { warn } from '../output/print';
import { poll, rideOut } from '../progress/poll';

/** Runs a launch check to its end. Ctrl-C stops it, and waits until its stacks are deleted. */
export async function followLaunchCheck(api: Api, name: string): Promise<LaunchCheck> {
  const request = { params: { name } };
  const starting = api.startLaunchCheck(request);
  let stopping: Promise<unknown> | undefined;
  function interrupt() {
    if (stopping) process.exit(EXIT_CODES.interrupted);
    warn('Stopping. The portal deletes the stacks, even if you press Ctrl-C again to leave now.');
    // If this fails, the check runs on, and deletes its stacks at its end.
    stopping = starting.then(() => rideOut(() => api.stopLaunchCheck(request))).catch(() => {});
  }
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);

  const told = new Set<string>();
  function isUnderWay({ status, stages, finishedAt }: LaunchCheck): boolean {
    const news = [
      ...stages
        .filter(({ result }) => result === 'held' || result === 'not_held')
        .map(({ result, title }) => `${STAGE_WORDS[result]}: ${title}`),
      ...(finishedAt ? [] : [`${LAUNCH_CHECK_STATUSES[status]}…`]),
    ].filter((line) => !told.has(line));
    for (const line of news) told.add(line);
    warn(news);
    return !finishedAt;
  }
  const check = await poll(await starting, isUnderWay, () => api.getLaunchCheck(request));
  if (stopping) process.exitCode = EXIT_CODES.interrupted;
  return check;
}
