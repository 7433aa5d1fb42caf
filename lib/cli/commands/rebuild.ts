import type { Command } from 'commander';
import { environmentArgument, examples, jsonOption, noWaitOption } from '../arguments';
import { targetLabel } from '../output/environment';
import { warn } from '../output/print';
import { readyLines } from '../output/ready';
import { previewLines } from '../output/teardown';
import { harmless } from '../output/text';
import { announce } from '../progress/announce';
import { followJob, jobDuration } from '../progress/ending';
import { addConfirmation, goAhead } from '../prompts';
import { remote, type Portal } from '../remote';

export function addRebuild(program: Command): void {
  addConfirmation(program.command('rebuild'), 'rebuild it')
    .summary("Delete an environment's stacks and launch it again")
    .description(
      "Delete an environment's stacks, with their data, and launch it again with the same name, version, inputs and deadline.",
    )
    .addArgument(environmentArgument())
    .addOption(noWaitOption())
    .addOption(jsonOption('only the final environment'))
    .addHelpText('after', examples('rebuild demo'))
    .action(remote(rebuild));
}

async function rebuild(
  portal: Portal,
  ref: string,
  { yes, wait }: { yes?: boolean; wait: boolean },
) {
  const { api, baseUrl } = portal;
  const found = await api.getEnvironment({ params: { ref } });
  const params = { ref: found.id };
  const subject = `${found.name} on ${targetLabel(found)}`;
  if (!yes && !found.protected) {
    warn([...previewLines(harmless(await api.previewTeardown({ params }))), '']);
    const question = `Rebuild ${subject}, owned by ${found.owner.name}? Its resources and their data will be deleted first.`;
    if (!(await goAhead(question, 'Nothing was rebuilt.'))) return;
  }
  const started = await api.rebuild({ params });
  announce(portal, `Rebuilding ${subject}.`);
  await followJob(portal, started, wait, (ready) =>
    readyLines(ready, baseUrl, {
      headline: `${ready.name} is ready on ${targetLabel(ready)} after ${jobDuration(ready)}.`,
    }),
  );
}
