import type { Approval } from '@/lib/contracts/approvals';
import { Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import type { Context } from '../context';
import { manageableBy } from '../environments/access';
import { approverOf, requireApproval } from './access';
import { lockApproval, refuseIfSettled, settle } from './settle';
import { approvalView } from './view';

/** For whoever manages its environment. Asking again changes nothing. */
export async function withdraw(context: Context, id: string): Promise<Approval> {
  const { db } = context;
  const caller = await approverOf(db, context);
  const seen = await requireApproval(db, context, caller, id);
  const where = { AND: [{ id: seen.environmentId }, manageableBy(context)] };
  if ((await db.environment.count({ where })) === 0)
    throw new Refusal(
      'forbidden',
      `Only those who manage ${seen.environment.name} can withdraw its requests.`,
    );
  await db.$transaction(async (tx) => {
    const locked = await lockApproval(tx, seen);
    if (locked.approval.status === 'withdrawn') return;
    refuseIfSettled(locked.approval);
    await settle(tx, context, locked, 'withdrawn');
  });
  return approvalView(context, caller, id);
}

/** A request runs with the rights of whoever made it, so it cannot outlive them. */
export async function withdrawAllBy(
  tx: Tx,
  context: Context,
  leaver: { id: string; name: string },
) {
  const theirs = await tx.approval.findMany({
    where: { requestedById: leaver.id, status: 'pending' },
    orderBy: { environment: { createdAt: 'desc' } },
  });
  for (const seen of theirs) {
    const locked = await lockApproval(tx, seen);
    if (locked.approval.status === 'pending')
      await settle(tx, context, locked, 'withdrawn', `${leaver.name} has been removed.`);
  }
}
