import type { Command } from 'commander';
import { environmentArgument, examples } from '../arguments';
import { deadlineLabel, protectionWarnings } from '../output/lease';
import { remote } from '../remote';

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
