import type { Command } from 'commander';
import type { Share } from '@/lib/contracts/sharing';
import { environmentArgument, examples } from '../arguments';
import { table } from '../output/layout';
import { reference } from '../parsers';
import { remote } from '../remote';

const WHO = "an address, a service account's name, or team:NAME";

export function addSharing(program: Command): void {
  const onEnvironment = (name: string, description: string) =>
    program.command(name).description(description).addArgument(environmentArgument());

  onEnvironment('share', 'Share an environment, or list whom it is shared with')
    .argument('[who]', WHO, reference)
    .option('--manage', 'let them change it and reveal its secrets too')
    .addHelpText(
      'after',
      examples('share demo name@example.com', 'share demo team:payments --manage'),
    )
    .hook('preAction', (command) => {
      if (command.opts().manage && command.args.length < 2)
        command.error('error: say who is to manage it');
    })
    .action(
      remote(
        async (
          { api, show },
          ref: string,
          who: string | undefined,
          { manage }: { manage?: boolean },
        ) => {
          const { items } = await (who
            ? api.putShare({ params: { ref, who }, body: { level: manage ? 'manage' : 'view' } })
            : api.listShares({ params: { ref } }));
          show(items, describeAll);
        },
      ),
    );

  onEnvironment('unshare', 'Stop sharing an environment with someone')
    .argument('<who>', WHO, reference)
    .addHelpText('after', examples('unshare demo team:payments'))
    .action(
      remote(async ({ api, show }, ref: string, who: string) =>
        show((await api.removeShare({ params: { ref, who } })).items, describeAll),
      ),
    );

  onEnvironment('hand-over', 'Give an environment a new owner')
    .argument('<owner>', "an address, or a service account's name", reference)
    .option('--name <name>', 'a new name, if they already use this one')
    .addHelpText('after', examples('hand-over demo name@example.com'))
    .action(
      remote(async ({ api, show }, ref: string, owner: string, { name }: { name?: string }) => {
        show(
          await api.handOver({ params: { ref }, body: { owner, name } }),
          (safe) => `${safe.name} now belongs to ${safe.owner.name}.`,
        );
      }),
    );
}

function describeAll(shares: Share[]): string[] {
  if (shares.length === 0) return ['It is not shared.'];
  return table(shares, { who: ({ who }) => who, can: ({ level }) => level });
}
