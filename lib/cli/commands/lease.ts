import type { Command } from 'commander';
import { pendingOf } from '@/lib/client/approvals';
import { environmentArgument, examples, jsonOption, reasonOption } from '../arguments';
import { approvalLines } from '../output/approval';
import { deadlineLabel, protectionWarnings } from '../output/lease';
import { remote } from '../remote';

export function addExtend(program: Command): void {
  program
    .command('extend')
    .alias('lease')
    .summary('Extend or shorten a lease')
    .description("Set an environment's lease anew, counted from now. A shorter one shortens it.")
    .addArgument(environmentArgument())
    .argument('<duration...>', 'such as 8h or 1d 12h, or "never" (admins)')
    .addOption(reasonOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples('extend demo 8h', 'extend demo 1d 12h', 'extend shared-vpc never'),
    )
    .action(
      remote(
        async (
          { api, show, baseUrl },
          ref: string,
          words: string[],
          { reason }: { reason?: string },
        ) => {
          const leased = await api.putLease({
            params: { ref },
            body: { ttl: words.join(' '), reason },
          });
          show(leased, (safe) => {
            const pending = pendingOf(safe, 'extend');
            return [
              ...(pending ? approvalLines(pending, baseUrl) : []),
              `${safe.name} expires: ${deadlineLabel(safe)}`,
            ];
          });
        },
      ),
    );
}

export function addProtection(program: Command): void {
  const summaries = {
    protect: 'Keep an environment from teardown and expiry (admins)',
    unprotect: "Lift an environment's protection (admins)",
  };
  for (const [name, summary] of Object.entries(summaries)) {
    program
      .command(name)
      .description(summary)
      .addArgument(environmentArgument())
      .addOption(jsonOption())
      .addHelpText('after', examples(`${name} shared-vpc`))
      .action(
        remote(async ({ api, show }, ref: string) => {
          const body = { protected: name === 'protect' };
          show(await api.putProtection({ params: { ref }, body }), (safe) => [
            safe.protected
              ? `${safe.name} is protected.`
              : `${safe.name} is not protected. It expires: ${deadlineLabel(safe)}`,
            ...protectionWarnings(safe),
          ]);
        }),
      );
  }
}
