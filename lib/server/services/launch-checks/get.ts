import type { LaunchCheck } from '@/lib/contracts/check-up';
import { Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { requireAdmin, type Context } from '../context';
import { noSuchTarget } from '../targets/refusals';
import { findTarget } from '../targets/rows';
import { launchCheckView } from './view';

export async function getLaunchCheck(context: Context, name: string): Promise<LaunchCheck> {
  requireAdmin(context, 'read a launch check');
  const { row, target } = await requireLaunchCheck(context.db, name);
  return launchCheckView(row, target);
}

export async function requireLaunchCheck(tx: Tx, name: string) {
  const target = await findTarget(tx, name);
  if (!target) throw noSuchTarget(name);
  const row = await tx.launchCheck.findUnique({ where: { targetId: target.id } });
  if (!row) throw new Refusal('not_found', `The target ${name} has had no launch check.`);
  return { row, target };
}
