import type { Command } from 'commander';
import { environmentArgument, examples, jsonOption, noWaitOption } from '../arguments';
import { outputsSection, targetLabel } from '../output/environment';
import { announce } from '../progress/announce';
import { followJob } from '../progress/ending';
import { remote, type Portal } from '../remote';

export function addRerun(program: Command): void {
  program
    .command('rerun')
    .summary('Run a failed step again')
    .description(
      'Run the failed set-up step or probe again, on the hosts where it did not pass, and go on from there. The stacks stay as they are.',
    )
    .addArgument(environmentArgument())
    .addOption(noWaitOption())
    .addOption(jsonOption('only the final environment'))
    .addHelpText('after', examples('rerun demo'))
    .action(remote(rerun));
}

async function rerun(portal: Portal, ref: string, { wait }: { wait: boolean }) {
  const started = await portal.api.rerunStep({ params: { ref } });
  announce(portal, `Going on with the set-up of ${started.name} on ${targetLabel(started)}.`);
  await followJob(portal, started, wait, (ready) => [
    `${ready.name} is ready.`,
    ...outputsSection(ready, portal.baseUrl),
  ]);
}
