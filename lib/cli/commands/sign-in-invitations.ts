import { type Command } from 'commander';
import { allPages } from '@/lib/client/api';
import { USUAL_INVITATION_TTL, type Invitation } from '@/lib/contracts/invitations';
import { type Role } from '@/lib/domain/roles';
import { table } from '../output/layout';
import { fromNow } from '../output/time';
import { addReference, reference } from '../parsers';
import { DEFAULT_ROLE, roleOption } from '../principals';
import { remote, type Portal } from '../remote';

export function addInvitations(signIn: Command): void {
  signIn
    .command('invite')
    .description('Print a link with which one person can join, only this once')
    .argument('[email]', 'the only address that can use it', reference)
    .addOption(roleOption(`${DEFAULT_ROLE}, unless given`))
    .option('--team <name>', 'a team to join; may be repeated', addReference)
    .option('--ttl <duration>', `${USUAL_INVITATION_TTL} unless given, and at most 30d`)
    .action(remote(invite));

  signIn
    .command('invitations')
    .description('List the invitations')
    .action(
      remote(async ({ api, show }) =>
        show(await allPages((cursor) => api.listInvitations({ query: { cursor } })), describeAll),
      ),
    );

  signIn
    .command('revoke')
    .description('Revoke an invitation')
    .argument('<id>', 'its id, from "sign-in invitations"', reference)
    .action(
      remote(async ({ api, show }, id: string) =>
        show(
          await api.revokeInvitation({ params: { id } }),
          ({ status }) => `The invitation is ${status}.`,
        ),
      ),
    );
}

async function invite(
  { api, show }: Portal,
  email: string | undefined,
  { role, team, ttl }: { role?: Role; team?: string[]; ttl?: string },
) {
  show(await api.invite({ body: { email, role, teams: team, ttl } }), ({ url }) => url);
}

function describeAll(invitations: Invitation[]) {
  if (invitations.length === 0)
    return 'There are no invitations. Make one with "stacklease sign-in invite".';
  return table(invitations, {
    id: ({ id }) => id,
    for: ({ email, acceptedBy }) => acceptedBy ?? email ?? 'anyone',
    role: ({ role }) => role,
    teams: ({ teams }) => teams.join(', ') || '-',
    status: ({ status }) => status,
    expires: ({ status, expiresAt }) => (status === 'open' ? fromNow(expiresAt) : '-'),
    by: ({ inviter }) => inviter.name,
  });
}
