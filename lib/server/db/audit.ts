import { outcomeOf } from '@/lib/domain/audit/actions';
import type { Prisma } from '@/lib/generated/prisma/client';
import type { Actor } from '@/lib/server/core/actor';
import type { Tx } from './client';

/**
 * Belongs in the transaction of the write that it records. A change gives `before` and `after` in
 * `details`, with null for what did not exist. No entry can be erased, so they must hold no secret.
 */
export async function recordAudit(
  tx: Tx,
  actor: Actor,
  action: string,
  subject: { id: string; name: string },
  details: Prisma.InputJsonObject = {},
): Promise<void> {
  await tx.auditEntry.createMany({
    data: {
      actorId: actor.id,
      via: actor.via,
      tokenId: actor.client?.token?.id,
      tokenName: actor.client?.token?.name,
      address: actor.client?.address,
      action,
      outcome: outcomeOf(action),
      subjectId: subject.id,
      subjectName: subject.name,
      details,
    },
  });
}
