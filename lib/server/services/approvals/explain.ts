import { recordAudit } from '@/lib/server/db/audit';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import type { Context } from '../context';

/** The same request with another reason keeps its place and its yeses. Needs the row lock. */
export async function explainRequest(
  tx: Tx,
  { actor }: Context,
  environment: { id: string; name: string },
  pending: { id: string; reason: string | null },
  reason: string | undefined,
): Promise<void> {
  if (!reason || reason === pending.reason) return;
  await tx.approval.updateMany({ where: { id: pending.id }, data: { reason } });
  await announceChange(tx, environment.id);
  await recordAudit(tx, actor, 'approval.explain', environment, {
    approvalId: pending.id,
    before: { reason: pending.reason },
    after: { reason },
  });
}
