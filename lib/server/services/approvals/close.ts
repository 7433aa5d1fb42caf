import type { Prisma } from '@/lib/generated/prisma/client';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';

/** For requests that something else has overtaken, and whose own audit row tells of that. Tells whether there were any. Needs the row lock. */
export async function withdrawApprovals(
  tx: Tx,
  which: Prisma.ApprovalWhereInput,
  why: string,
): Promise<boolean> {
  const withdrawn = await tx.approval.updateManyAndReturn({
    where: { ...which, status: 'pending' },
    data: { status: 'withdrawn', comment: why, decidedAt: new Date() },
    select: { id: true, environmentId: true },
  });
  for (const approval of withdrawn) await clearInboxes(tx, approval);
  if (withdrawn[0]) await announceChange(tx, withdrawn[0].environmentId);
  return withdrawn.length > 0;
}

/** A request that is over no longer calls for its approvers. */
export async function clearInboxes(
  tx: Tx,
  { id, environmentId }: { id: string; environmentId: string },
) {
  await tx.inboxItem.updateMany({
    where: { readAt: null, notice: { environmentId, path: `/approvals/${id}` } },
    data: { readAt: new Date() },
  });
}
