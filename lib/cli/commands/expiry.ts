import type { Command } from 'commander';
import { EXPIRY_NEEDS_PORTAL } from '@/lib/client/lease';
import type { Expiry } from '@/lib/contracts/leases';
import { HOLD_EXPLANATIONS } from '@/lib/domain/lease/deadline';
import { examples } from '../arguments';
import { color } from '../output/print';
import { ago } from '../output/time';
import { remote } from '../remote';

export function addExpiry(program: Command): void {
  const expiry = program
    .command('expiry')
    .description('See whether expiry is running, and hold or resume it')
    .addHelpText('after', examples('expiry status', 'expiry resume'));
  expiry
    .command('status', { isDefault: true })
    .description('Show whether expiry is on hold')
    .action(remote(async ({ api, show }) => show(await api.getExpiry(), describe)));
  expiry
    .command('hold')
    .description('Keep everything from expiring (admins)')
    .action(
      remote(async ({ api, show }) =>
        show(await api.putExpiry({ body: { held: true } }), describe),
      ),
    );
  expiry
    .command('resume')
    .description('Resume expiry; what is overdue is warned and gets a grace period (admins)')
    .option('--force', 'after a restore: resume though a target cannot be compared')
    .action(
      remote(async ({ api, show }, { force }: { force?: boolean }) =>
        show(await api.putExpiry({ body: { held: false, force } }), describe),
      ),
    );
}

function describe({ hold, embedded }: Expiry): string[] {
  if (!hold) return ['Expiry is running.', ...(embedded ? [color.dim(EXPIRY_NEEDS_PORTAL)] : [])];
  const first = hold.needsComparison ? '"stacklease reconcile" and then ' : '';
  return [
    color.yellow(`Expiry was put on hold ${ago(hold.since)}. ${HOLD_EXPLANATIONS[hold.reason]}`),
    `See what waits with "stacklease list --overdue". An admin resumes it with ${first}"stacklease expiry resume".`,
  ];
}
