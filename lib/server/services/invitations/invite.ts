import type { Invite, NewInvitation } from '@/lib/contracts/invitations';
import { INVITATION_PAGE } from '@/lib/domain/sign-in/paths';
import { invalidField } from '@/lib/server/core/errors';
import { newId, newSecret, sha256 } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import { requireAdmin, type Context } from '../context';
import { findPrincipal, keepFromRemoval } from '../principals/view';
import { requireTeams } from '../teams/rows';
import { invitationInclude, invitationView } from './rows';

export async function invite(
  context: Context,
  { email, role, teams, ttl }: Invite,
): Promise<NewInvitation> {
  requireAdmin(context, 'invite people');
  const { db, actor, publicUrl } = context;
  const token = newSecret();
  return db.$transaction(async (tx) => {
    await keepFromRemoval(tx, actor);
    if (email && (await findPrincipal(tx, 'person', email)))
      throw invalidField(
        'email',
        'already_joined',
        `${email} has joined already. Make them a sign-in link instead.`,
      );
    const row = await tx.invitation.create({
      data: {
        id: newId('inv'),
        tokenHash: sha256(token),
        email,
        role,
        teamIds: (await requireTeams(tx, 'teams', teams)).map(({ id }) => id),
        inviterId: actor.id,
        expiresAt: new Date(Date.now() + ttl * 1000),
      },
      include: invitationInclude,
    });
    const view = await invitationView(tx, row);
    await recordAudit(
      tx,
      actor,
      'invitation.create',
      { id: row.id, name: email ?? row.id },
      {
        before: null,
        after: { email: view.email, role, teams: view.teams, expiresAt: view.expiresAt },
      },
    );
    return { ...view, url: `${publicUrl}${INVITATION_PAGE}?token=${token}` };
  });
}
