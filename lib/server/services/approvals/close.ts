import type { Prisma } from '@/lib/generated/prisma/client';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';

/** For requests that something else has overtaken, and whose own audit row tells of that. Needs the row lock. */
export async function withdrawApprovals(tx: Tx, which: Prisma.ApprovalWhereInput, why: string): Promise<void> {
  const [first] = await tx.approval.updateManyAndReturn({
    where: { ...which, status: 'pending' },
    data: { status: 'withdrawn', comment: why, decidedAt: new Date() },
    select: { environmentId: true },
  });
  if (first) await announceChange(tx, first.environmentId);
}
