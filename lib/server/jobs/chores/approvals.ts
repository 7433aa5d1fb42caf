import { APPROVAL_LAPSES_AFTER_DAYS } from '@/lib/domain/guardrails/approval';
import { databaseNow } from '@/lib/server/db/clock';
import { lockApproval, settle } from '@/lib/server/services/approvals/settle';
import { systemContext, type Runtime } from '@/lib/server/services/context';

const BATCH_SIZE = 50;

/** Gives up the requests that nobody has decided. */
export async function lapseApprovals(runtime: Runtime): Promise<boolean> {
  const { db } = runtime;
  const due = await db.approval.findMany({
    where: { status: 'pending', lapsesAt: { lte: await databaseNow(db) } },
    select: { id: true, environmentId: true },
    take: BATCH_SIZE,
  });
  if (due.length === 0) return false;
  const context = await systemContext(runtime);
  for (const row of due) {
    await db.$transaction(async (tx) => {
      const locked = await lockApproval(tx, row);
      if (locked.approval.status !== 'pending') return;
      await settle(
        tx,
        context,
        locked,
        'lapsed',
        `Nobody decided it within ${APPROVAL_LAPSES_AFTER_DAYS} days.`,
      );
    });
  }
  return due.length === BATCH_SIZE;
}
