import type { AcceptInvitation, Invitation } from '@/lib/contracts/invitations';
import { arriving, type Visitor } from '@/lib/server/auth/visitor';
import { asActor } from '@/lib/server/core/actor';
import { invalidField, Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { lockKey, shareKey } from '@/lib/server/db/locks';
import type { Runtime } from '../context';
import { insertPrincipal } from '../principals/save';
import {
  principalState,
  REMOVAL_LOCK,
  requirePrincipal,
  type PrincipalRow,
} from '../principals/view';
import { auditRefusal, removedRefusal } from '../sign-in/refusals';
import { openSession } from '../sign-in/session';
import { lockTeams } from '../teams/rows';
import { invitationView, openInvitations, requireOpenInvitation, type InvitationRow } from './rows';

/** Changes nothing, so that a link's preview does not use it up. */
export async function readInvitation({ db }: Runtime, token: string): Promise<Invitation> {
  return invitationView(db, await requireOpenInvitation(db, token));
}

/** Joins without a provider, and gives the session's token. */
export async function acceptInvitation(
  runtime: Runtime & Visitor,
  request: AcceptInvitation,
): Promise<string> {
  const { db } = runtime;
  const invitation = await requireOpenInvitation(db, request.token);
  const email = request.email ?? invitation.email;
  if (!email) throw invalidField('email', 'required', 'Give your email address.');
  return db
    .$transaction(async (tx) => {
      await shareKey(tx, REMOVAL_LOCK);
      await lockKey(tx, `principal:${email}`);
      const person = await joinByInvitation(tx, invitation, {
        email,
        name: request.name || email,
        addressConfirmed: email === invitation.email,
      });
      return openSession(tx, arriving(asActor(person, 'sign_in_link'), runtime), {
        method: 'invitation',
      });
    })
    .catch((error: unknown) =>
      auditRefusal(runtime, error, email, { method: 'invitation', invitation: invitation.id }),
    );
}

/** Needs the address's lock. An invitation makes a new person, and never opens an existing one's account. */
export async function joinByInvitation(
  tx: Tx,
  invitation: InvitationRow,
  { email, ...settings }: { email: string; name: string; addressConfirmed: boolean },
): Promise<PrincipalRow> {
  if (invitation.email && invitation.email !== email)
    throw new Refusal(
      'forbidden',
      `This invitation is for ${invitation.email} only. An admin can make one for ${email}.`,
    );
  const known = await tx.principal.findUnique({
    where: { kind_handle: { kind: 'person', handle: email } },
  });
  if (known && !known.removedAt)
    throw new Refusal(
      'conflict',
      `${email} has joined already. Sign in as usual, or ask an admin for a sign-in link.`,
    );
  if (known && !invitation.email) throw removedRefusal(email);

  const { count } = await tx.invitation.updateMany({
    where: { id: invitation.id, ...openInvitations() },
    data: { acceptedBy: email },
  });
  if (count === 0)
    throw new Refusal(
      'conflict',
      'This invitation has just been used or revoked. An admin can make a new one.',
    );
  await lockTeams(tx);
  const { id } = await insertPrincipal(tx, 'person', email, {
    ...settings,
    role: invitation.role,
    contactId: null,
    admittedBy: 'invitation',
  });
  const teams = await tx.team.findMany({ where: { id: { in: invitation.teamIds } } });
  await tx.membership.createMany({
    data: teams.map((team) => ({ teamId: team.id, principalId: id })),
  });

  const person = await requirePrincipal(tx, 'person', email);
  await recordAudit(tx, asActor(person, 'sign_in_link'), 'person.join', person, {
    handle: email,
    invitation: invitation.id,
    inviter: invitation.inviter.name,
    before: null,
    after: principalState(person),
  });
  return person;
}
