import { Option, type Command } from 'commander';
import type { Channel, PutChannel } from '@/lib/contracts/notifications';
import { CHANNEL_KINDS, NOTICE_KINDS } from '@/lib/domain/notices/kinds';
import { examples, subcommandsOf } from '../arguments';
import { EXIT_CODES } from '../exit';
import { table } from '../output/layout';
import { color } from '../output/print';
import { ago } from '../output/time';
import { someOf } from '../parsers';
import { refusal } from '../problems';
import { remote, type Portal } from '../remote';

export function addChannel(program: Command): void {
  const channel = program
    .command('channel')
    .summary('Manage mail servers, Slack channels and webhooks')
    .description('Manage the mail servers, Slack channels and webhooks (admins)')
    .addHelpText(
      'after',
      examples(
        'channel set mail --kind email --url smtp://mail.example.com:587 --sender portal@example.com',
        'channel test mail',
      ),
    );
  const onOne = subcommandsOf(channel, '<name>', "the channel's name");

  channel
    .command('list')
    .description('List the channels')
    .action(remote(async ({ api, show }) => show((await api.listChannels()).items, describeAll)));

  onOne('set', 'Add or change a channel')
    .addOption(new Option('--kind <kind>', 'needed for a new one').choices(CHANNEL_KINDS))
    .addOption(
      new Option('--url <url>', 'of the mail server or the webhook').env('STACKLEASE_CHANNEL_URL'),
    )
    .option('--sender <address>', 'the address that mail comes from')
    .option(
      '--kinds <kinds>',
      'what goes there unless a user chooses otherwise (at first all)',
      someOf(NOTICE_KINDS),
    )
    .option('--required', 'users cannot turn those kinds off')
    .option('--no-required', 'users can')
    .addHelpText('after', '\nSettings that you do not name are kept.')
    .action(remote(set));

  onOne('test', 'Send a test message; mail goes to you').action(
    remote(async ({ api, show }, name: string) => {
      const result = await api.testChannel({ params: { name } });
      if (result.error) process.exitCode = EXIT_CODES.failure;
      show(result, ({ error }) => error ?? 'The test message was accepted.');
    }),
  );

  onOne('remove', 'Remove a channel, and what waits in its outbox').action(
    remote(async ({ api, show }, name: string) => {
      show(
        await api.removeChannel({ params: { name } }),
        (gone) => `Removed the channel ${gone.name}.`,
      );
    }),
  );
}

async function set({ api, show }: Portal, name: string, options: Partial<PutChannel>) {
  const { url, sender, kinds, required } = options;
  const kind =
    options.kind ?? (await api.listChannels()).items.find((each) => each.name === name)?.kind;
  if (!kind)
    throw refusal('invalid_input', `A new channel needs --kind: ${CHANNEL_KINDS.join(', ')}.`);
  show(
    await api.putChannel({ params: { name }, body: { kind, url, sender, kinds, required } }),
    (saved) => [
      color.green(
        `Saved the channel ${saved.name}. Try it with "stacklease channel test ${saved.name}".`,
      ),
      ...(saved.secret ? [`Its signing secret, shown only this once: ${saved.secret}`] : []),
    ],
  );
}

function describeAll(channels: Channel[]) {
  if (channels.length === 0) return 'No channels, so notifications go only to the inbox.';
  return table(channels, {
    name: ({ name }) => name,
    kind: ({ kind }) => kind,
    host: ({ host }) => host,
    gets: ({ kinds, required }) => (kinds.join(', ') || '-') + (required ? ' (required)' : ''),
    waiting: ({ waiting }) => `${waiting}`,
    last: ({ last }) =>
      last ? `${ago(last.at)}: ${last.error ? color.red(last.error) : 'sent'}` : '-',
  });
}
