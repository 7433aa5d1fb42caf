import { InvalidArgumentError, type Command } from 'commander';
import type { Preferences } from '@/lib/contracts/notifications';
import { NOTICE_KINDS, type Choices } from '@/lib/domain/notices/kinds';
import { examples } from '../arguments';
import { fields, table } from '../output/layout';
import { someOf } from '../parsers';
import { remote } from '../remote';

export function addPreferences(program: Command): void {
  program
    .command('preferences')
    .summary('Set your time zone, and where notifications go')
    .description('Show or change your time zone, and where your notifications go')
    .option('--time-zone <zone>', 'such as Europe/Berlin')
    .option(
      '--notify <channel=kinds>',
      'what goes to a channel or the inbox; may be repeated',
      addChoice,
    )
    .addHelpText(
      'after',
      examples(
        'preferences --time-zone Europe/Berlin',
        'preferences --notify mail=expiring,stuck --notify slack=none',
      ),
    )
    .action(
      remote(
        async (
          { api, show },
          { timeZone, notify: routes }: { timeZone?: string; notify?: Choices },
        ) => {
          const isChange = (timeZone ?? routes) !== undefined;
          show(
            await (isChange
              ? api.putPreferences({ body: { timeZone, routes } })
              : api.getPreferences()),
            describePreferences,
          );
        },
      ),
    );
}

function addChoice(text: string, earlier: Choices = {}): Choices {
  const [name = '', kinds] = text.split('=');
  if (kinds === undefined)
    throw new InvalidArgumentError('Give a channel and its kinds, such as mail=expiring,stuck.');
  return { ...earlier, [name.trim().toLowerCase()]: someOf(NOTICE_KINDS)(kinds) };
}

function describePreferences({ timeZone, routes }: Preferences): string[] {
  return [
    ...fields([['Time zone', timeZone ?? 'not set, so UTC']]),
    '',
    ...table(routes, {
      channel: ({ name }) => name,
      kind: ({ kind }) => kind,
      gets: ({ kinds }) => kinds.join(', ') || '-',
      always: ({ locked }) => locked.join(', ') || '-',
    }),
  ];
}
