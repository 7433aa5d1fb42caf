import type { Rehearsal } from '@/lib/contracts/rehearsals';
import { isOpen } from '@/lib/domain/rehearsal/run';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { lockBlueprint } from '../blueprints/lock';
import { requireCurator, type Context } from '../context';
import { dropQueued } from './queue';
import { readRun, requireRun, subjectOf } from './rows';
import { runView } from './view';

/** Asking again changes nothing. The worker tears down what it has launched. */
export async function cancelRehearsal(
  context: Context,
  slug: string,
  number: number,
): Promise<Rehearsal> {
  requireCurator(context, 'cancel rehearsals');
  const { db, actor } = context;
  return db.$transaction(async (tx) => {
    await lockBlueprint(tx, slug);
    const run = await requireRun(tx, slug, number);
    if (run.isCancelled) return runView(tx, run);
    if (!isOpen(run) || run.status === 'tearing_down') {
      const state = isOpen(run) ? 'is tearing down' : `has ${run.status}`;
      throw new Refusal('conflict', `Rehearsal ${number} of ${slug} ${state} already.`);
    }
    const note = `${actor.name} cancelled it.`;
    await tx.rehearsal.updateMany({ where: { id: run.id }, data: { isCancelled: true, note } });
    await dropQueued(tx, { id: run.id }, note);
    await recordAudit(tx, actor, 'rehearsal.cancel', subjectOf(run), { rehearsal: number });
    return runView(tx, await readRun(tx, run.id));
  });
}
