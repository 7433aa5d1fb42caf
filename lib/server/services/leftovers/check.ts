import type { Leftover } from '@/lib/contracts/teardown';
import type { Context } from '../context';
import { checkLine } from '../teardown/check-line';
import { leftoverView, requireLine } from './rows';

export async function checkLeftover(context: Context, id: string): Promise<Leftover> {
  const row = await requireLine(context, id);
  if (row.outcome !== 'deleted' && !row.removingSince) await checkLine(context, row);
  return leftoverView(await requireLine(context, id));
}
