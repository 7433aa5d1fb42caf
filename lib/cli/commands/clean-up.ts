import { Argument, type Command } from 'commander';
import type { CleanUp, CleanUpAction } from '@/lib/contracts/clean-up';
import { counted } from '@/lib/domain/words';
import { examples } from '../arguments';
import { addFilters, filterOf, type FilterOptions } from '../filters';
import { statusLabel, targetLabel } from '../output/environment';
import { table } from '../output/layout';
import { briefDeadline } from '../output/lease';
import { color, warn } from '../output/print';
import { harmless } from '../output/text';
import { ago } from '../output/time';
import { addConfirmation, goAhead } from '../prompts';
import { remote, type Portal } from '../remote';

const ACTIONS = {
  extend: { action: 'extend', asking: 'Extend', done: 'extended', warning: '' },
  sleep: {
    action: 'sleep',
    asking: 'Put to sleep',
    done: 'going to sleep',
    warning: ' The instances of Auto Scaling groups lose their disks.',
  },
  down: {
    action: 'tear_down',
    asking: 'Tear down',
    done: 'being torn down',
    warning: ' Their resources and data will be deleted.',
  },
} satisfies Record<
  string,
  { action: CleanUpAction; asking: string; done: string; warning: string }
>;

type Options = FilterOptions & { ttl?: string; yes?: boolean; dryRun?: boolean; all?: boolean };

export function addCleanUp(program: Command): void {
  addConfirmation(addFilters(program.command('clean-up')), 'go ahead, or --dry-run to look')
    .alias('cleanup')
    .summary('Extend, put to sleep or tear down many environments')
    .description(
      'Show the environments that match, and then extend them, put them to sleep or tear them down.',
    )
    .addArgument(new Argument('<action>', 'what to do with them').choices(Object.keys(ACTIONS)))
    .option('--all', 'every environment that you may see, in place of a filter')
    .option('--ttl <duration>', 'for extend: the new lease, counted from now')
    .option('--dry-run', 'only show what would be done')
    .addHelpText(
      'after',
      examples(
        'clean-up down --older-than 7d --dry-run',
        'clean-up extend --blueprint workshop --ttl 2d',
      ),
    )
    .hook('preAction', (command) => {
      const options = command.opts<Options>();
      if (!options.all && !Object.values(filterOf(options)).some(Boolean))
        command.error('error: give a filter, or --all');
      if ((command.processedArgs[0] === 'extend') !== (options.ttl !== undefined))
        command.error('error: extend needs --ttl, and no other action takes it');
    })
    .action(remote(cleanUp));
}

async function cleanUp({ api, show }: Portal, name: keyof typeof ACTIONS, options: Options) {
  const { action, asking, done, warning } = ACTIONS[name];
  const intent = { action, ttl: options.ttl };
  const preview = await api.previewCleanUp({ query: { ...filterOf(options), ...intent } });
  const environments = preview.items
    .filter(({ skipped }) => !skipped)
    .map(({ environment }) => environment.id);
  const planned = (safe: CleanUp) => describe(safe, asking.toLowerCase());
  if (options.dryRun || environments.length === 0) return show(preview, planned);
  if (!options.yes) {
    warn([...planned(harmless(preview)), '']);
    const question = `${asking} ${counted(environments.length, 'environment')}?${warning}`;
    if (!(await goAhead(question, 'Nothing was done.'))) return;
  }
  const { items } = await api.cleanUp({ body: { ...intent, environments } });
  const passedOver = preview.items.filter(({ skipped }) => skipped);
  show({ items: [...items, ...passedOver], more: preview.more }, (safe) => describe(safe, done));
}

function describe({ items, more }: CleanUp, verdict: string): string[] {
  if (items.length === 0) return ['No environment matches.'];
  return [
    ...table(items, {
      name: ({ environment }) => environment.name,
      status: ({ environment }) => statusLabel(environment),
      owner: ({ environment }) => environment.owner.name,
      target: ({ environment }) => targetLabel(environment),
      created: ({ environment }) => ago(environment.createdAt),
      expires: ({ environment }) => briefDeadline(environment),
      action: ({ skipped }) => (skipped ? color.dim(`skipped: ${skipped}`) : verdict),
    }),
    ...(more > 0 ? [`${more} more match. Narrow the filter, or run it again afterwards.`] : []),
  ];
}
