import type { Command } from 'commander';
import type { Rehearsal } from '@/lib/contracts/rehearsals';
import { isOpen } from '@/lib/domain/rehearsal/run';
import { examples, noWaitOption, onOneBlueprint } from '../arguments';
import { EXIT_CODES } from '../exit';
import { describeRehearsal, describeRehearsals, headline } from '../output/rehearsal';
import { wholeNumber } from '../parsers';
import { refusal } from '../problems';
import { announce } from '../progress/announce';
import { poll } from '../progress/poll';
import { remote, type Portal } from '../remote';
import { addRehearsalSettings } from './rehearsal-settings';

export function addRehearsal(program: Command): void {
  const rehearsal = program
    .command('rehearsal')
    .summary('Check that a blueprint launches and deletes')
    .description('Launch a blueprint, probe it, tear it down and read the receipt (curators).')
    .addHelpText(
      'after',
      examples(
        'rehearsal set search --target dev --nightly 02:00 --required',
        'rehearsal run search',
        'rehearsal list search',
      ),
    );

  addRehearsalSettings(rehearsal);

  onOneBlueprint(rehearsal, 'run', 'Rehearse a blueprint now. Exits 1 unless it passes')
    .option(
      '--version <number>',
      'default: the one held back, else the current one',
      wholeNumber(1),
    )
    .addOption(noWaitOption())
    .addHelpText(
      'after',
      examples('rehearsal run search', 'rehearsal run search --version 4 --json'),
    )
    .action(
      remote(async (portal, slug: string, { version, wait }: { version?: number; wait: boolean }) =>
        report(
          portal,
          await portal.api.startRehearsal({ params: { slug }, body: { version } }),
          wait,
        ),
      ),
    );

  onOneBlueprint(rehearsal, 'list', "List a blueprint's rehearsals, newest first")
    .option('--limit <number>', 'how many', wholeNumber(1, 1000), 20)
    .action(
      remote(async ({ api, show }, slug: string, { limit }: { limit: number }) => {
        const { items } = await api.listRehearsals({ params: { slug }, query: { limit } });
        show(items, describeRehearsals);
      }),
    );

  onOneBlueprint(rehearsal, 'show', 'Show a rehearsal, with its cause and what it left')
    .argument('[number]', 'default: the latest', wholeNumber(1))
    .option('--wait', 'wait for its end, and exit 1 unless it passes')
    .action(
      remote(
        async (portal, slug: string, number: number | undefined, options: { wait?: boolean }) =>
          report(portal, await find(portal, slug, number), Boolean(options.wait)),
      ),
    );

  onOneBlueprint(rehearsal, 'cancel', 'Stop a rehearsal, and tear down what it has launched')
    .argument('<number>', "the rehearsal's number", wholeNumber(1))
    .action(
      remote(async ({ api, show }, slug: string, number: number) => {
        show(await api.cancelRehearsal({ params: { slug, number } }), (run) =>
          isOpen(run)
            ? `Rehearsal ${number} is cancelled, and its environment is being torn down.`
            : headline(run),
        );
      }),
    );
}

async function find({ api }: Portal, slug: string, number: number | undefined) {
  if (number) return api.getRehearsal({ params: { slug, number } });
  const [latest] = (await api.listRehearsals({ params: { slug }, query: { limit: 1 } })).items;
  if (!latest) throw refusal('not_found', `${slug} has not been rehearsed yet.`);
  return latest;
}

async function report(portal: Portal, first: Rehearsal, wait: boolean): Promise<void> {
  if (!wait) return portal.show(first, describeRehearsal);
  const params = { slug: first.blueprint, number: first.number };
  let said = '';
  const isUnderWay = (run: Rehearsal) => {
    const news =
      `Rehearsal ${run.number} is ${run.status.replace('_', ' ')}. ${run.note ?? ''}`.trim();
    if (isOpen(run) && news !== said) announce(portal, (said = news));
    return isOpen(run);
  };
  const run = await poll(first, isUnderWay, () => portal.api.getRehearsal({ params }));
  if (run.status !== 'passed') process.exitCode = EXIT_CODES.failure;
  const { currentVersion } = await portal.api.getBlueprint({ params });
  const isLive = run.status === 'passed' && currentVersion === run.version;
  portal.show(run, (safe) => [
    ...describeRehearsal(safe),
    ...(isLive ? ['', `Version ${run.version} is live.`] : []),
  ]);
}
