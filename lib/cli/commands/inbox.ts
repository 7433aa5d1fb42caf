import type { Command } from 'commander';
import type { Notification } from '@/lib/contracts/notifications';
import { examples } from '../arguments';
import { color } from '../output/print';
import { indent } from '../output/text';
import { ago } from '../output/time';
import { wholeNumber } from '../parsers';
import { remote } from '../remote';

interface InboxOptions {
  unread?: boolean;
  markRead?: boolean;
  limit: number;
}

export function addInbox(program: Command): void {
  program
    .command('inbox')
    .description('Show your notifications, newest first')
    .option('--unread', 'only the unread ones')
    .option('--mark-read', 'mark those that are shown as read')
    .option('--limit <number>', 'how many to show', wholeNumber(1, 1000), 20)
    .addHelpText('after', examples('inbox --unread --mark-read'))
    .action(
      remote(async ({ api, show, baseUrl }, { unread, markRead, limit }: InboxOptions) => {
        const { items } = await api.listNotifications({
          query: { limit, unread: unread ? 'true' : undefined },
        });
        show(items, (all) =>
          all.length === 0 ? 'No notifications.' : all.flatMap((each) => describe(each, baseUrl)),
        );
        if (markRead) await api.markRead({ body: { ids: items.map(({ id }) => id) } });
      }),
    );
}

function describe(
  { title, text, path, read, simulated, createdAt }: Notification,
  baseUrl: string,
): string[] {
  const marks = [ago(createdAt), simulated && 'Simulated', !read && 'unread']
    .filter(Boolean)
    .join(', ');
  return [
    `${read ? title : color.bold(title)} ${color.dim(`(${marks})`)}`,
    indent(text),
    indent(color.dim(baseUrl + path)),
  ];
}
