import type { Principal } from '@/lib/contracts/principals';
import { recordAudit } from '@/lib/server/db/audit';
import { lockKey } from '@/lib/server/db/locks';
import { requireAdmin, type Context } from '../context';
import { principalView, requirePrincipal } from './view';

/** The next account that signs in with their verified address is linked instead. */
export async function unlinkIdentities(context: Context, email: string): Promise<Principal> {
  requireAdmin(context, "unlink a person's accounts");
  return context.db.$transaction(async (tx) => {
    await lockKey(tx, `principal:${email}`);
    const person = principalView(await requirePrincipal(tx, 'person', email));
    const { count } = await tx.identity.deleteMany({ where: { principalId: person.id } });
    const before = { identities: person.identities };
    const after = { identities: [] };
    if (count > 0) await recordAudit(tx, context.actor, 'person.unlink', person, { before, after });
    return { ...person, ...after };
  });
}
