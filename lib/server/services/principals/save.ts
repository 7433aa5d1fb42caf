import { isDeepStrictEqual } from 'node:util';
import type { Principal, Role } from '@/lib/contracts/principals';
import type { Admission } from '@/lib/generated/prisma/client';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import { announceAccessChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import { lockKey } from '@/lib/server/db/locks';
import type { Context, Saved } from '../context';
import {
  findPrincipal,
  principalInclude,
  principalState,
  principalView,
  type PrincipalRow,
} from './view';

interface Settings {
  name: string;
  role: Role;
  contactId: string | null;
  addressConfirmed: boolean;
}

/** Adds a principal or changes one. `settle` gives its settings, from the present row if any. */
export function savePrincipal(
  { db, actor }: Context,
  kind: Principal['kind'],
  handle: string,
  settle: (tx: Tx, present: PrincipalRow | null) => Settings | Promise<Settings>,
): Promise<Saved<Principal>> {
  return db.$transaction(async (tx) => {
    await lockKey(tx, `principal:${handle}`);
    const present = await findPrincipal(tx, kind, handle);
    const settings = await settle(tx, present);
    if (present && isDeepStrictEqual({ ...present, ...settings }, present))
      return { created: false, saved: principalView(present) };
    const { role } = settings;
    const row = present
      ? await tx.principal.update({
          where: { id: present.id },
          // A role that an admin has chosen is no longer a provider's to take away.
          data: { ...settings, ...(role !== present.role && { roleProviderId: null }) },
          include: principalInclude,
        })
      : await insertPrincipal(tx, kind, handle, { ...settings, admittedBy: 'admin' });
    await recordAudit(tx, actor, `${kind}.${present ? 'change' : 'add'}`, row, {
      handle,
      role,
      before: present ? principalState(present) : null,
      after: principalState(row),
    });
    if (present && present.role !== role) await announceAccessChange(tx);
    return { created: !present, saved: principalView(row) };
  });
}

/** Takes up the row of a removed one, with nothing that it had. Needs the handle's lock. */
export async function insertPrincipal(
  tx: Tx,
  kind: Principal['kind'],
  handle: string,
  settings: Settings & { admittedBy: Admission; roleProviderId?: string },
): Promise<PrincipalRow> {
  const theirs = { where: { principal: { kind, handle } } };
  // A sign-in or a share may have slipped in while they were being removed.
  await tx.session.deleteMany(theirs);
  await tx.share.deleteMany(theirs);
  // The address may be someone else's by now.
  await tx.identity.deleteMany(theirs);
  return tx.principal.upsert({
    where: { kind_handle: { kind, handle } },
    create: { id: newId('who'), kind, handle, ...settings },
    update: { roleProviderId: null, givenRole: null, ...settings, removedAt: null },
    include: principalInclude,
  });
}
