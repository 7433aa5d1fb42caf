import type { Command } from 'commander';
import { pendingOf } from '@/lib/client/approvals';
import { environmentArgument, examples, reasonOption } from '../arguments';
import { approvalLines } from '../output/approval';
import { deadlineLabel } from '../output/lease';
import { remote, type Portal } from '../remote';

interface Options {
  ttl?: string;
  reason?: string;
}

export function addExtend(program: Command): void {
  program
    .command('extend')
    .alias('lease')
    .summary('Extend or shorten a lease')
    .description("Set an environment's lease anew, counted from now. A shorter one shortens it.")
    .addArgument(environmentArgument())
    .argument('[duration...]', 'such as 8h or 1d 12h, or "never" (admins)')
    .option('--ttl <duration>', 'the same, as "up" takes it')
    .addOption(reasonOption())
    .addHelpText(
      'after',
      examples('extend demo 8h', 'extend demo 1d 12h', 'extend shared-vpc never'),
    )
    .hook('preAction', (command) => {
      if (command.args.length > 1 === (command.opts<Options>().ttl !== undefined))
        command.error('error: give one duration, such as 8h');
    })
    .action(remote(extend));
}

async function extend(
  { api, show, baseUrl }: Portal,
  ref: string,
  words: string[],
  { ttl = words.join(' '), reason }: Options,
) {
  show(await api.putLease({ params: { ref }, body: { ttl, reason } }), (safe) => {
    const pending = pendingOf(safe, 'extend');
    return [
      ...(pending ? approvalLines(pending, baseUrl) : []),
      `${safe.name} expires: ${deadlineLabel(safe)}`,
    ];
  });
}
