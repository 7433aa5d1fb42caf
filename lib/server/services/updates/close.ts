import type { Prisma } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { databaseNow } from '@/lib/server/db/clock';
import { wakeErrands } from '@/lib/server/db/wake-ups';
import { withdrawApprovals } from '../approvals/close';

/** Sees to it that nothing more of these previews runs, and that their change sets are deleted. Needs the row lock. */
export async function closePreviews(tx: Tx, which: Prisma.PreviewWhereInput): Promise<void> {
  const open = await tx.preview.findMany({
    where: { ...which, closedAt: null },
    select: { id: true },
  });
  if (open.length === 0) return;
  const ids = { in: open.map(({ id }) => id) };
  await withdrawApprovals(
    tx,
    { previewId: ids },
    'Its preview has been given up, or the environment has changed.',
  );
  const now = await databaseNow(tx);
  await tx.preview.updateMany({ where: { id: ids }, data: { closedAt: now, lapsesAt: null } });
  // One that is due already is being worked on, and is looked at again when that ends.
  await tx.changeSet.updateMany({
    where: { previewId: ids, isAtAws: true, dueAt: null },
    data: { dueAt: now },
  });
  await wakeErrands(tx);
}
