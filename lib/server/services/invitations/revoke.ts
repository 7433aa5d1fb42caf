import type { Invitation } from '@/lib/contracts/invitations';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { requireAdmin, type Context } from '../context';
import { invitationInclude, invitationView, openInvitations } from './rows';

export async function revokeInvitation(context: Context, id: string): Promise<Invitation> {
  requireAdmin(context, 'revoke an invitation');
  return context.db.$transaction(async (tx) => {
    const { count } = await tx.invitation.updateMany({
      where: { id, ...openInvitations() },
      data: { revokedAt: new Date() },
    });
    const row = await tx.invitation.findUnique({ where: { id }, include: invitationInclude });
    if (!row) throw new Refusal('not_found', `There is no invitation ${id}.`);
    if (row.acceptedBy)
      throw new Refusal(
        'conflict',
        `${row.acceptedBy} has joined with this invitation. Remove the person instead.`,
      );
    if (count > 0)
      await recordAudit(
        tx,
        context.actor,
        'invitation.revoke',
        { id, name: row.email ?? id },
        {
          before: { status: 'open' },
          after: { status: 'revoked' },
        },
      );
    return invitationView(tx, row);
  });
}
