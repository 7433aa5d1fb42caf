import type { Reconciliation } from '@/lib/contracts/leases';
import { recordAudit } from '@/lib/server/db/audit';
import { databaseNow } from '@/lib/server/db/clock';
import { requireAdmin, type Context } from '../context';
import { getReconciliation } from './get';
import { sweepTarget } from './sweep';

export async function reconcile(context: Context): Promise<Reconciliation> {
  requireAdmin(context, 'compare the database with AWS');
  const { db, actor, installation } = context;
  const comparedAt = await databaseNow(db);
  const targets = await db.target.findMany({ where: { removedAt: null } });
  await Promise.all(targets.map((target) => sweepTarget(context, target)));
  await db.$transaction(async (tx) => {
    const unread = await tx.sweep.count({
      where: {
        error: { not: null },
        target: { environments: { some: { status: { not: 'deleted' } } } },
      },
    });
    if (unread === 0) await tx.installation.updateMany({ data: { comparedAt } });
    await recordAudit(tx, actor, 'installation.reconcile', {
      id: installation.id,
      name: 'Stacklease',
    });
  });
  return getReconciliation(context);
}
