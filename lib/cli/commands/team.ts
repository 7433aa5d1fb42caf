import type { Command } from 'commander';
import { allPages } from '@/lib/client/api';
import type { Team } from '@/lib/contracts/teams';
import { examples, subcommandsOf } from '../arguments';
import { table } from '../output/layout';
import { addReference } from '../parsers';
import { remote } from '../remote';

export function addTeam(program: Command): void {
  const team = program
    .command('team')
    .description('Manage teams and their members')
    .addHelpText('after', examples('team add payments', 'team join payments name@example.com ci'));
  const onOne = subcommandsOf(team, '<team>', "the team's name");

  team
    .command('list')
    .description('List the teams')
    .action(
      remote(async ({ api, show }) =>
        show(await allPages((cursor) => api.listTeams({ query: { cursor } })), describeAll),
      ),
    );
  onOne('add', 'Add a team (admins)').action(
    remote(async ({ api, show }, name: string) =>
      show(await api.putTeam({ params: { name }, body: {} }), (saved) => [
        describeMembers(saved),
        `Add members with: stacklease team join ${saved.name} ADDRESS...`,
      ]),
    ),
  );
  onOne('remove', 'Remove a team that nothing is limited to (admins)').action(
    remote(async ({ api, show }, name: string) =>
      show(await api.removeTeam({ params: { name } }), (gone) => `Removed the team ${gone.name}.`),
    ),
  );
  const changes = [
    ['join', 'Add members to a team (admins)', 'addMember'],
    ['leave', 'Take members out of a team (admins)', 'removeMember'],
  ] as const;
  for (const [command, description, call] of changes) {
    onOne(command, description)
      .argument('<who...>', 'addresses, or names of service accounts', addReference)
      .action(
        remote(async ({ api, show }, name: string, handles: string[]) => {
          let changed: Team | undefined;
          for (const who of handles) changed = await api[call]({ params: { name, who } });
          if (changed) show(changed, describeMembers);
        }),
      );
  }
}

function describeMembers({ name, members = [] }: Team): string {
  return `Members of ${name}: ${members.map(({ handle }) => handle).join(', ') || 'none'}`;
}

function describeAll(teams: Team[]): string[] {
  if (teams.length === 0) return ['There are no teams. Admins add one with "stacklease team add".'];
  return table(teams, {
    name: ({ name }) => name,
    members: ({ members, memberCount }) =>
      members?.map(({ handle }) => handle).join(', ') || `${memberCount}`,
    blueprints: ({ blueprints }) => blueprints?.join(', ') || '-',
    targets: ({ targets }) => targets?.join(', ') || '-',
  });
}
