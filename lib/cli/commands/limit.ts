import type { Command } from 'commander';
import { limitLabel } from '@/lib/client/access';
import { examples } from '../arguments';
import { addReference, reference } from '../parsers';
import { remote, type Portal } from '../remote';

export function addLimit(program: Command): void {
  const limit = program
    .command('limit')
    .description('Limit a blueprint or a target to teams')
    .addHelpText(
      'after',
      examples('limit target production payments search', 'limit blueprint web-server --everyone'),
    );
  for (const [kind, who] of [
    ['blueprint', 'curators'],
    ['target', 'admins'],
  ] as const) {
    limit
      .command(kind)
      .description(`Name all the teams that may use a ${kind} (${who})`)
      .argument(`<${kind}>`, 'its name', reference)
      .argument('[team...]', 'the teams', addReference)
      .option('--everyone', 'lift the limit')
      .hook('preAction', (command) => {
        if (command.args.length > 1 === Boolean(command.opts().everyone))
          command.error('error: give either teams or --everyone');
      })
      .action(
        remote(async ({ api, show }: Portal, name: string, teams: string[]) => {
          const body = { teams };
          const saved = await (kind === 'target'
            ? api.limitTarget({ params: { name }, body })
            : api.limitBlueprint({ params: { slug: name }, body }));
          show(saved, (safe) => `Open to: ${limitLabel(safe.teams)}`);
        }),
      );
  }
}
