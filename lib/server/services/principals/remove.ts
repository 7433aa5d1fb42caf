import type { Removal } from '@/lib/contracts/principals';
import { firstFreeName } from '@/lib/domain/names';
import type { Principal } from '@/lib/generated/prisma/client';
import { invalidField, Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { announceAccessChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import { lockKey } from '@/lib/server/db/locks';
import { withdrawAllBy } from '../approvals/withdraw';
import { requireAdmin, type Context } from '../context';
import { lockAndRead } from '../environments/locked';
import { openInvitations } from '../invitations/rows';
import { keepOwnersHours } from '../notifications/follow-time-zone';
import { changeOwner, namesInUse, refuseViewer } from '../sharing/hand-over';
import { lockTeams } from '../teams/rows';
import { findPrincipal, principalState, REMOVAL_LOCK, requirePrincipal } from './view';

export async function removePerson(
  context: Context,
  email: string,
  handOverTo?: string,
): Promise<Removal> {
  requireAdmin(context, 'remove people');
  return remove(context, 'person', email, handOverTo);
}

export async function removeServiceAccount(
  context: Context,
  name: string,
  handOverTo?: string,
): Promise<Removal> {
  requireAdmin(context, 'remove service accounts');
  return remove(context, 'service_account', name, handOverTo);
}

/** In one transaction, so that nothing runs on with an owner who can no longer be warned. */
function remove(
  context: Context,
  kind: 'person' | 'service_account',
  handle: string,
  handOverTo: string | undefined,
): Promise<Removal> {
  return context.db.$transaction(async (tx) => {
    await lockKey(tx, REMOVAL_LOCK);
    await lockKey(tx, `principal:${handle}`);
    const leaver = await requirePrincipal(tx, kind, handle);
    if (leaver.id === context.installation.firstAdminId)
      throw new Refusal(
        'conflict',
        'The first admin cannot be removed by anyone, so that there is always an admin.',
      );
    const heir = await heirOf(tx, context, leaver, handOverTo);
    await withdrawAllBy(tx, context, leaver);
    const environments = await handOverAll(tx, context, leaver, heir);
    const accounts = await tx.principal.updateManyAndReturn({
      where: { contactId: leaver.id, removedAt: null },
      data: { contactId: heir.id },
    });
    // A service account keeps its contact's hours.
    const theirs = await tx.environment.findMany({
      where: { ownerId: { in: accounts.map(({ id }) => id) }, status: { not: 'deleted' } },
      select: { id: true },
      orderBy: { createdAt: 'desc' },
    });
    for (const { id } of theirs) await keepOwnersHours(tx, await lockAndRead(tx, id));
    await endAccess(tx, leaver);
    const serviceAccounts = accounts.map(({ name }) => name).sort();
    await recordAudit(tx, context.actor, `${kind}.remove`, leaver, {
      handle,
      heir: heir.handle,
      environments: environments.length,
      serviceAccounts,
      before: principalState(leaver),
      after: null,
    });
    return {
      person: { id: leaver.id, name: leaver.name },
      heir: { id: heir.id, name: heir.name },
      environments,
      serviceAccounts,
    };
  });
}

async function heirOf(
  tx: Tx,
  { actor }: Context,
  leaver: Principal,
  named: string | undefined,
): Promise<Principal> {
  const email =
    named ??
    (await findPrincipal(tx, 'service_account', actor.handle))?.contact?.handle ??
    actor.handle;
  const heir = await findPrincipal(tx, 'person', email);
  if (!heir)
    throw invalidField(
      'handOverTo',
      'unknown_owner',
      `Nobody has the address ${email}. Add the person first.`,
    );
  if (heir.id === leaver.id)
    throw invalidField(
      'handOverTo',
      'invalid_field',
      `Name someone other than ${leaver.name} to hand over to.`,
    );
  refuseViewer('handOverTo', heir);
  return heir;
}

async function handOverAll(
  tx: Tx,
  context: Context,
  leaver: Principal,
  heir: Principal,
): Promise<Removal['environments']> {
  // What imports is newer than what exports, and is locked first.
  const live = await tx.environment.findMany({
    where: { ownerId: leaver.id, status: { not: 'deleted' } },
    select: { id: true, name: true },
    orderBy: { createdAt: 'desc' },
  });
  const heirs = await namesInUse(tx, heir.id);
  const taken = new Set([...heirs, ...live.map(({ name }) => name)]);
  const handed = [];
  for (const { id, name: formerName } of live) {
    const name = heirs.has(formerName) ? firstFreeName(formerName, taken) : formerName;
    taken.add(name);
    await changeOwner(tx, context, await lockAndRead(tx, id), heir, name);
    handed.push({ id, name, formerName });
  }
  // The deleted ones go too, for their leftovers.
  await tx.environment.updateMany({ where: { ownerId: leaver.id }, data: { ownerId: heir.id } });
  return handed;
}

/** Leaves nothing that would come back if the address were added again. */
async function endAccess(tx: Tx, { id, handle }: Principal): Promise<void> {
  const theirs = { where: { principalId: id } };
  await lockTeams(tx);
  await tx.principal.updateMany({ where: { id }, data: { removedAt: new Date() } });
  await tx.session.deleteMany(theirs);
  await tx.signInLink.deleteMany({ where: { email: handle } });
  await tx.invitation.updateMany({
    where: { ...openInvitations(), OR: [{ email: handle }, { inviterId: id }] },
    data: { revokedAt: new Date() },
  });
  await tx.cliLogin.deleteMany(theirs);
  await tx.apiToken.deleteMany(theirs);
  await tx.membership.deleteMany(theirs);
  await tx.share.deleteMany(theirs);
  await tx.inboxItem.deleteMany(theirs);
  await tx.delivery.deleteMany({ where: { recipientId: id } });
  await announceAccessChange(tx);
}
