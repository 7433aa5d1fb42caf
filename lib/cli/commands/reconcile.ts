import type { Command } from 'commander';
import type { Reconciliation } from '@/lib/contracts/leases';
import { examples } from '../arguments';
import { EXIT_CODES } from '../exit';
import { targetLabel } from '../output/environment';
import { columns, section, table } from '../output/layout';
import { color } from '../output/print';
import { ago } from '../output/time';
import { remote } from '../remote';

export function addReconcile(program: Command): void {
  program
    .command('reconcile')
    .summary('Compare the database with AWS')
    .description(
      'Compare the database with AWS now, correct statuses, and list the stacks that have no environment.',
    )
    .addHelpText('after', examples('reconcile'))
    .action(
      remote(async ({ api, show }) => {
        const compared = await api.reconcile();
        if (compared.targets.some(({ error }) => error)) process.exitCode = EXIT_CODES.failure;
        show(compared, describeComparison);
      }),
    );
}

function describeComparison({ targets, strays, changed }: Reconciliation): string[] {
  return [
    ...table(targets, {
      target: ({ name, simulated }) => targetLabel({ target: name, simulated }),
      result: ({ error }) => (error ? color.red(error) : 'compared'),
    }),
    ...section(
      'Stacks without an environment',
      columns(
        strays.map((stray) => [
          stray.name,
          targetLabel(stray),
          stray.status,
          stray.replay ? 'a late replay, being deleted' : stray.stackId,
        ]),
      ),
    ),
    ...section(
      'Updated outside the portal',
      columns(changed.map(({ name, id, changedAt }) => [name, id, ago(changedAt)])),
    ),
    ...(strays.length + changed.length === 0
      ? ['', 'No stray stack, and none updated outside the portal.']
      : []),
  ];
}
