import { Option, type Command } from 'commander';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { canTearDown } from '@/lib/domain/lifecycle/status';
import { environmentArgument, examples, jsonOption } from '../arguments';
import { seriesLines } from '../output/booking';
import { pagePath, targetLabel } from '../output/environment';
import { color, warn } from '../output/print';
import { previewLines, receiptSection } from '../output/teardown';
import { harmless } from '../output/text';
import { reference } from '../parsers';
import { announce } from '../progress/announce';
import { addConfirmation, goAhead } from '../prompts';
import { jobDuration, reportSetback } from '../progress/ending';
import { watchJob } from '../progress/watch-job';
import { remote, type Portal } from '../remote';

interface Options {
  yes?: boolean;
  dryRun?: boolean;
  retain?: string;
  force?: boolean;
  wait: boolean;
}

export function addDown(program: Command): void {
  addConfirmation(program.command('down'), 'tear it down')
    .aliases(['delete', 'destroy'])
    .summary('Tear an environment down')
    .description('Tear an environment down, whatever its status, and print its receipt.')
    .addArgument(environmentArgument())
    .option('--dry-run', 'only show what would go and what would stay')
    .option('--retain <ids>', 'after a failed teardown: leave these resources behind', addIds)
    .addOption(
      new Option('--force', 'after a failed teardown: leave behind whatever will not go').conflicts(
        'retain',
      ),
    )
    .option('--no-wait', 'return once the teardown is accepted')
    .addOption(jsonOption('only the final environment'))
    .addHelpText(
      'after',
      examples('down demo', 'down pr-42 --yes --no-wait', 'down demo --retain Logs,Vpc'),
    )
    .action(remote(tearDown));
}

function addIds(text: string, earlier: string | undefined): string {
  return [earlier, reference(text)].filter(Boolean).join(',');
}

async function tearDown(portal: Portal, ref: string, options: Options) {
  const { api, show } = portal;
  const found = await api.getEnvironment({ params: { ref } });
  // By id, since the name may pass to another environment while the question is open.
  const params = { ref: found.id };
  warn(seriesLines(harmless(found)));
  if (options.dryRun) return show(await api.previewTeardown({ params }), previewLines);
  const showDeleted = (environment: EnvironmentDetail, state: string, time = '') =>
    show(environment, (deleted) => [
      color.green(`${deleted.name} ${state} from ${targetLabel(deleted)}${time}.`),
      ...receiptSection(deleted.receipt),
      ...(deleted.receipt?.resources.some(({ outcome }) => outcome !== 'deleted')
        ? ['', 'What is still in the account is listed by "stacklease leftover list".']
        : []),
    ]);
  if (found.status === 'deleted') return showDeleted(found, 'is already deleted');

  const subject = `${found.name} on ${targetLabel(found)}`;
  if (!options.yes && canTearDown(found.status) && !found.protected) {
    warn([...previewLines(harmless(await api.previewTeardown({ params }))), '']);
    const question = `Tear down ${subject}, owned by ${found.owner.name}? Its resources and their data will be deleted.`;
    if (!(await goAhead(question, 'Nothing was torn down.'))) return;
  }

  const query = { retain: options.retain, force: options.force ? ('true' as const) : undefined };
  const started = await api.deleteEnvironment({ params, query });
  announce(portal, `Tearing down ${subject}.`);
  if (!options.wait) return show(started, () => portal.baseUrl + pagePath(started));

  const ending = await watchJob(portal, started);
  if (ending.outcome !== 'succeeded') return reportSetback(portal, 'teardown', ending);
  showDeleted(ending.environment, 'was deleted', ` after ${jobDuration(ending.environment)}`);
}
