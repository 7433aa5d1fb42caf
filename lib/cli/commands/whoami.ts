import type { Command } from 'commander';
import { fields } from '../output/layout';
import { remote } from '../remote';

export function addWhoami(program: Command): void {
  program
    .command('whoami')
    .description('Show which portal you are calling, and as whom')
    .action(
      remote(async ({ api, baseUrl, show }) => {
        show(await api.getMe(), ({ name, kind, email, role, teams }) =>
          fields([
            [kind === 'person' ? 'Person' : 'Service account', name],
            ['Email', email],
            ['Role', role],
            ['Teams', teams.join(', ') || null],
            ['Portal', baseUrl],
          ]),
        );
      }),
    );
}
