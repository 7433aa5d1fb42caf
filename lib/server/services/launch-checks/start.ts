import type { LaunchCheck } from '@/lib/contracts/check-up';
import { Refusal } from '@/lib/server/core/errors';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import { lockKey } from '@/lib/server/db/locks';
import { requireAdmin, type Context } from '../context';
import { noSuchTarget } from '../targets/refusals';
import { findTarget, targetLockKey } from '../targets/rows';
import { launchCheckView } from './view';

/** The row names the stacks before any is made, so that they are deleted whatever becomes of the caller or the worker. */
export async function startLaunchCheck(context: Context, name: string): Promise<LaunchCheck> {
  requireAdmin(context, 'start a launch check');
  const { db, actor } = context;
  return db.$transaction(async (tx) => {
    await lockKey(tx, targetLockKey(name));
    const target = await findTarget(tx, name);
    if (!target) throw noSuchTarget(name);
    const targetId = target.id;
    if (await tx.launchCheck.count({ where: { targetId, finishedAt: null } }))
      throw new Refusal('conflict', `A launch check of ${name} is under way, so wait for its end.`);
    await tx.launchCheck.deleteMany({ where: { targetId } });
    const row = await tx.launchCheck.create({
      data: { id: newId('chk'), targetId, requestedBy: actor.handle },
    });
    await recordAudit(tx, actor, 'target.check_launch', target, { check: row.id });
    return launchCheckView(row, target);
  });
}
