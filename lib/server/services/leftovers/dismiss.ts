import type { Leftover } from '@/lib/contracts/teardown';
import { Refusal } from '@/lib/server/core/errors';
import type { Context } from '../context';
import { changeLine } from './change';
import { requireLine } from './rows';

export async function dismissLeftover(context: Context, id: string): Promise<Leftover> {
  const row = await requireLine(context, id);
  if (row.removingSince) throw new Refusal('conflict', `${row.physicalId} is being deleted.`);
  return changeLine(context, row, 'leftover.dismiss', { dismissedAt: new Date(), dueAt: null });
}
