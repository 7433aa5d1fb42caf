import type { LaunchCheck } from '@/lib/contracts/check-up';
import { recordAudit } from '@/lib/server/db/audit';
import { databaseNow } from '@/lib/server/db/clock';
import { requireAdmin, type Context } from '../context';
import { getLaunchCheck, requireLaunchCheck } from './get';

export async function stopLaunchCheck(context: Context, name: string): Promise<LaunchCheck> {
  requireAdmin(context, 'stop a launch check');
  await context.db.$transaction(async (tx) => {
    const { row, target } = await requireLaunchCheck(tx, name);
    const { id } = row;
    const { count } = await tx.launchCheck.updateMany({
      where: { id, finishedAt: null, stopRequested: false },
      data: { stopRequested: true },
    });
    if (count === 0) return;
    // One that no worker has begun has nothing to delete.
    await tx.launchCheck.updateMany({
      where: { id, claims: 0 },
      data: { cleaningUp: true, finishedAt: await databaseNow(tx) },
    });
    await recordAudit(tx, context.actor, 'target.stop_launch_check', target, { check: id });
  });
  return getLaunchCheck(context, name);
}
