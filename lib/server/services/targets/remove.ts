import type { Target } from '@/lib/contracts/targets';
import { recordAudit } from '@/lib/server/db/audit';
import { lockKey } from '@/lib/server/db/locks';
import { requireAdmin, type Context } from '../context';
import { auditedSettings } from './audited';
import { noSuchTarget, refuseBuiltIn, refuseWhileInUse } from './refusals';
import { findTarget, targetLockKey } from './rows';
import { targetInclude, targetView } from './view';

/** The row stays, for the deleted environments that point at it. */
export async function removeTarget(context: Context, name: string): Promise<Target> {
  requireAdmin(context, 'remove targets');
  refuseBuiltIn(name);
  return context.db.$transaction(async (tx) => {
    await lockKey(tx, targetLockKey(name));
    const target = await findTarget(tx, name);
    if (!target) throw noSuchTarget(name);
    await refuseWhileInUse(tx, target, 'be removed');
    await recordAudit(tx, context.actor, 'target.remove', target, {
      before: auditedSettings(target),
      after: null,
    });
    const removed = await tx.target.update({
      where: { id: target.id },
      data: { removedAt: new Date() },
      include: targetInclude(context),
    });
    return targetView(context, removed);
  });
}
