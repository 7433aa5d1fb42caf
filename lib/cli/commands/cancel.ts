import type { Command } from 'commander';
import { canContinueRollback } from '@/lib/domain/lifecycle/status';
import { environmentArgument, examples, jsonOption, noWaitOption } from '../arguments';
import { pagePath, retainedSection, targetLabel } from '../output/environment';
import { standingAfterUpdate } from '../output/recovery';
import { announce } from '../progress/announce';
import { reportSetback } from '../progress/ending';
import { watchJob } from '../progress/watch-job';
import { remote, type Portal } from '../remote';

export function addCancel(program: Command): void {
  program
    .command('cancel')
    .summary('Stop a launch or an update, or call off a teardown')
    .description(
      'Stop a launch and delete what it has created. The environment keeps its inputs, to be launched again. Stop an update, also one that waits for a yes, and take back what it has done. After a teardown that failed and deleted nothing, keep the environment.',
    )
    .addArgument(environmentArgument())
    .addOption(noWaitOption())
    .addOption(jsonOption('only the final environment'))
    .addHelpText('after', examples('cancel demo'))
    .action(remote(cancel));
}

async function cancel(portal: Portal, ref: string, { wait }: { wait: boolean }) {
  const started = await portal.api.cancelLaunch({ params: { ref } });
  if (started.job.kind === 'teardown')
    return portal.show(
      started,
      ({ name, status }) => `The teardown is called off, and ${name} is ${status}.`,
    );
  const { kind } = started.job;
  announce(portal, `Cancelling the ${kind} of ${started.name} on ${targetLabel(started)}.`);
  if (!wait) return portal.show(started, () => portal.baseUrl + pagePath(started));

  const ending = await watchJob(portal, started);
  const { environment } = ending;
  if (environment.job.status !== 'cancelled' || canContinueRollback(environment))
    return reportSetback(portal, kind, ending);
  process.exitCode = 0;
  if (kind === 'update')
    return portal.show(
      environment,
      (safe) => `The update is cancelled. ${standingAfterUpdate(safe)}`,
    );
  portal.show(environment, (cancelled) => [
    `The launch is cancelled. Launch it again with "stacklease up", or give up with "stacklease down ${cancelled.name}".`,
    ...retainedSection(cancelled),
  ]);
}
