import type { Invitation } from '@/lib/contracts/invitations';
import type { Prisma } from '@/lib/generated/prisma/client';
import { Refusal } from '@/lib/server/core/errors';
import { sha256 } from '@/lib/server/core/ids';
import type { Tx } from '@/lib/server/db/client';

export const invitationInclude = {
  inviter: { select: { id: true, name: true } },
} satisfies Prisma.InvitationInclude;

export type InvitationRow = Prisma.InvitationGetPayload<{ include: typeof invitationInclude }>;

export function openInvitations() {
  return {
    acceptedBy: null,
    revokedAt: null,
    expiresAt: { gt: new Date() },
  } satisfies Prisma.InvitationWhereInput;
}

function statusOf({ acceptedBy, revokedAt, expiresAt }: InvitationRow): Invitation['status'] {
  if (acceptedBy) return 'accepted';
  if (revokedAt) return 'revoked';
  return expiresAt > new Date() ? 'open' : 'expired';
}

/** Gives what shows any of `rows`. A team that has been removed since is left out. */
export async function invitationViewer(tx: Tx, rows: InvitationRow[]) {
  const teams = await tx.team.findMany({
    where: { id: { in: [...new Set(rows.flatMap(({ teamIds }) => teamIds))] } },
    orderBy: { name: 'asc' },
  });
  return (row: InvitationRow): Invitation => ({
    id: row.id,
    email: row.email,
    role: row.role,
    teams: teams.filter(({ id }) => row.teamIds.includes(id)).map(({ name }) => name),
    status: statusOf(row),
    inviter: row.inviter,
    acceptedBy: row.acceptedBy,
    createdAt: row.createdAt.toISOString(),
    expiresAt: row.expiresAt.toISOString(),
  });
}

export async function invitationView(tx: Tx, row: InvitationRow): Promise<Invitation> {
  return (await invitationViewer(tx, [row]))(row);
}

const ENDINGS = { accepted: 'has been used', revoked: 'has been revoked', expired: 'has expired' };

export async function requireOpenInvitation(tx: Tx, token: string): Promise<InvitationRow> {
  const row = await tx.invitation.findUnique({
    where: { tokenHash: sha256(token) },
    include: invitationInclude,
  });
  if (!row)
    throw new Refusal(
      'not_found',
      'This invitation is not known here. Check that the whole link was copied.',
    );
  const status = statusOf(row);
  if (status === 'open') return row;
  throw new Refusal('conflict', `This invitation ${ENDINGS[status]}. An admin can make a new one.`);
}
