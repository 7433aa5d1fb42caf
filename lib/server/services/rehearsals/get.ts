import type { Rehearsal } from '@/lib/contracts/rehearsals';
import { requireCurator, type Context } from '../context';
import { requireRun } from './rows';
import { runView } from './view';

export async function getRehearsal(
  context: Context,
  slug: string,
  number: number,
): Promise<Rehearsal> {
  requireCurator(context, 'see rehearsals');
  return runView(context.db, await requireRun(context.db, slug, number));
}
