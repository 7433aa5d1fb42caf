import { SESSION_SECONDS } from '@/lib/server/auth/authenticate';
import type { Actor } from '@/lib/server/core/actor';
import { newSecret, sha256 } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';

/** Gives the token for the browser's cookie. */
export async function openSession(
  tx: Tx,
  actor: Actor,
  how: Record<string, string>,
): Promise<string> {
  const token = newSecret();
  const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000);
  await tx.session.createMany({
    data: { tokenHash: sha256(token), principalId: actor.id, expiresAt },
  });
  await tx.principal.updateMany({ where: { id: actor.id }, data: { lastSignedInAt: new Date() } });
  await recordAudit(tx, actor, 'session.sign_in', actor, how);
  return token;
}
