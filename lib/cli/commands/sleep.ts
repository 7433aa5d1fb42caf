import type { Command } from 'commander';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { isActiveJob } from '@/lib/domain/lifecycle/status';
import { sleeperKindOf } from '@/lib/domain/sleep/sleepers';
import { environmentArgument, examples, jsonOption, noWaitOption } from '../arguments';
import { outputsSection, pagePath, targetLabel } from '../output/environment';
import { notedSection, sleepLines } from '../output/lease';
import { color, warn } from '../output/print';
import { harmless } from '../output/text';
import { refusal } from '../problems';
import { announce } from '../progress/announce';
import { reportSetback } from '../progress/ending';
import { watchJob } from '../progress/watch-job';
import { canAsk, goAhead } from '../prompts';
import { remote, type Portal } from '../remote';

export function addSleep(program: Command): void {
  program
    .command('sleep')
    .summary("Stop an environment's instances and databases")
    .description(
      'Stop its instances and databases, and scale its Auto Scaling groups and ECS services to zero.',
    )
    .addArgument(environmentArgument())
    .option('-y, --yes', "do not ask before a group's instances lose their disks")
    .option('--dry-run', 'only show what would stop, and what would still cost money')
    .addOption(noWaitOption())
    .addOption(jsonOption('only the final environment'))
    .addHelpText('after', examples('sleep demo', 'sleep demo --dry-run'))
    .action(remote(sleep));

  program
    .command('wake')
    .description('Start again what sleep has stopped')
    .addArgument(environmentArgument())
    .addOption(noWaitOption())
    .addOption(jsonOption('only the final environment'))
    .addHelpText('after', examples('wake demo'))
    .action(
      remote(async (portal, ref: string, { wait }: { wait: boolean }) =>
        follow(portal, await portal.api.wake({ params: { ref } }), wait),
      ),
    );
}

function losesDisks({ sleep }: EnvironmentDetail): boolean {
  return sleep.stops.some(({ resourceType }) => sleeperKindOf(resourceType) === 'group');
}

async function sleep(
  portal: Portal,
  ref: string,
  options: { yes?: boolean; dryRun?: boolean; wait: boolean },
) {
  const found = await portal.api.getEnvironment({ params: { ref } });
  if (options.dryRun) return portal.show(found, sleepLines);
  if (losesDisks(found) && found.status === 'ready' && !options.yes) {
    const loss = `The instances of ${found.name}'s Auto Scaling groups will be terminated, and lose their disks.`;
    if (!canAsk()) throw refusal('conflict', `${loss} Add --yes to go ahead.`);
    warn([...sleepLines(harmless(found)), '']);
    if (!(await goAhead(`${loss} Go ahead?`, 'Nothing was stopped.'))) return;
  }
  await follow(portal, await portal.api.sleep({ params: { ref: found.id } }), options.wait);
}

async function follow(portal: Portal, started: EnvironmentDetail, wait: boolean) {
  let environment = started;
  const { kind } = started.job;
  if (isActiveJob(started.job)) {
    const subject = `${started.name} on ${targetLabel(started)}`;
    announce(portal, kind === 'sleep' ? `Putting ${subject} to sleep.` : `Waking ${subject}.`);
    if (!wait) return portal.show(started, () => portal.baseUrl + pagePath(started));
    const ending = await watchJob(portal, started);
    if (ending.outcome !== 'succeeded') return reportSetback(portal, kind, ending);
    environment = ending.environment;
  }
  portal.show(environment, (safe) => [
    color.green(`${safe.name} is ${safe.status} on ${targetLabel(safe)}.`),
    ...(safe.status === 'asleep'
      ? notedSection('Still costs money', safe.sleep.keepsCosting)
      : outputsSection(safe, portal.baseUrl)),
  ]);
}
