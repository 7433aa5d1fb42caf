import type { Command } from 'commander';
import { environmentArgument, examples } from '../arguments';
import { NO_HOSTS } from '../hand-off/hosts';
import { table } from '../output/layout';
import { remote } from '../remote';

export function addHosts(program: Command): void {
  program
    .command('hosts')
    .summary("List an environment's instances and their addresses")
    .description("List an environment's instances, with their addresses and logins")
    .addArgument(environmentArgument())
    .addHelpText('after', examples('hosts demo'))
    .action(
      remote(async ({ api, show }, ref: string) => {
        show(await api.listHosts({ params: { ref } }), ({ items }) =>
          items.length === 0
            ? `It ${NO_HOSTS}.`
            : table(items, {
                name: ({ name }) => name,
                state: ({ state }) => state,
                address: ({ address }) => address ?? '',
                user: ({ user }) => user,
                key: ({ hasOwnKey, keyName }) => (hasOwnKey ? 'its own' : (keyName ?? 'none')),
                instance: ({ instanceId }) => instanceId,
              }),
        );
      }),
    );
}
