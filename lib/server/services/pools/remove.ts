import type { Pool as PoolView } from '@/lib/contracts/pools';
import { recordAudit } from '@/lib/server/db/audit';
import { requireAdmin, type Context } from '../context';
import { dismiss, lockPool } from './members';
import { poolViews, requirePool, settingsOf } from './view';

/** What has been taken from it stays with whoever took it. */
export async function removePool(context: Context, name: string): Promise<PoolView> {
  requireAdmin(context, 'remove pools');
  return context.db.$transaction(async (tx) => {
    await lockPool(tx, name);
    const pool = await requirePool(tx, name);
    for (const { environmentId } of pool.members)
      await dismiss(tx, context, environmentId, 'surplus');
    await tx.pool.deleteMany({ where: { name } });
    await recordAudit(tx, context.actor, 'pool.remove', pool, {
      before: settingsOf(pool),
      after: null,
    });
    const [view] = await poolViews(tx, context, [{ ...pool, members: [] }]);
    return view as PoolView;
  });
}
