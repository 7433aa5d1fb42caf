import type { HandedOver, HandOver } from '@/lib/contracts/sharing';
import { firstFreeName } from '@/lib/domain/names';
import { canLaunch } from '@/lib/domain/roles';
import type { Principal } from '@/lib/generated/prisma/client';
import { invalidField } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { announceAccessChange, announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import { lockKey } from '@/lib/server/db/locks';
import { isAdmin, type Context } from '../context';
import { meter } from '../cost/meter';
import { environmentIdOf, requireAccess } from '../environments/access';
import { lockAndRead, type Locked } from '../environments/locked';
import { admitHandOver } from '../guardrails/hand-over';
import { takeTurn } from '../guardrails/rows';
import { keepOwnersHours } from '../notifications/follow-time-zone';
import { tellOfHandOver } from '../notifications/tell-shared';
import { keepFromRemoval, requireHandle } from '../principals/view';

/** Its shares, lease and schedule go with it. Whoever had it keeps no access. */
export async function handOver(
  context: Context,
  ref: string,
  request: HandOver,
): Promise<HandedOver> {
  const { db } = context;
  const id = await environmentIdOf(db, context, ref);
  const seen = await db.environment.findUniqueOrThrow({ where: { id } });
  await requireAccess(db, context, seen, 'full');
  const heir = await requireHandle(db, 'owner', request.owner);
  refuseViewer('owner', heir);
  const { name = seen.name } = request;
  return db.$transaction(async (tx) => {
    await takeTurn(tx);
    await keepFromRemoval(tx, heir);
    await lockKey(tx, `environment:${heir.id}:${name}`);
    const environment = await lockAndRead(tx, id);
    await requireAccess(tx, context, environment, 'full');
    const owner = { id: heir.id, name: heir.name };
    if (environment.ownerId === heir.id) return { id, name: environment.name, owner };
    const taken = await namesInUse(tx, heir.id);
    if (environment.status !== 'deleted' && taken.has(name)) {
      const message = `${heir.name} has an environment called ${name} already, so give this one another name.`;
      throw invalidField('name', 'name_taken', message, firstFreeName(name, taken));
    }
    if (!isAdmin(context)) await admitHandOver(tx, environment, heir.id);
    await changeOwner(tx, context, environment, heir, name);
    if (environment.status !== 'deleted')
      await tellOfHandOver(tx, context.actor, { id, name, ownerId: heir.id }, environment.ownerId);
    await announceAccessChange(tx);
    return { id, name, owner };
  });
}

export function refuseViewer(field: string, { name, role }: Principal): void {
  if (canLaunch(role)) return;
  throw invalidField(
    field,
    'is_viewer',
    `${name} is a viewer, and so could not manage an environment. An admin can change that role.`,
  );
}

export async function namesInUse(tx: Tx, ownerId: string): Promise<Set<string>> {
  const own = await tx.environment.findMany({
    where: { ownerId, status: { not: 'deleted' } },
    select: { name: true },
  });
  return new Set(own.map(({ name }) => name));
}

export async function changeOwner(
  tx: Tx,
  { actor }: Context,
  before: Locked,
  heir: Principal,
  name: string,
): Promise<void> {
  const { id } = before;
  const former = await tx.principal.findUniqueOrThrow({ where: { id: before.ownerId } });
  await tx.environment.updateMany({ where: { id }, data: { ownerId: heir.id, name } });
  await tx.share.deleteMany({ where: { environmentId: id, principalId: heir.id } });
  const after = await lockAndRead(tx, id);
  if (after.timeZone !== before.timeZone) await keepOwnersHours(tx, after);
  await meter(tx, id);
  await announceChange(tx, id);
  await recordAudit(tx, actor, 'environment.hand_over', after, {
    before: former.handle,
    after: heir.handle,
    ...(name !== before.name && { formerName: before.name }),
  });
}
