import { OPEN_STATUSES } from '@/lib/domain/rehearsal/run';
import type { Prisma } from '@/lib/generated/prisma/client';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import type { Context } from '../context';
import { runInclude, subjectOf, type Run, type Settings } from './rows';

/** Gives the version's run that is under way, or else a new one. It needs the blueprint's lock. */
export async function queueRun(
  tx: Tx,
  { actor }: Pick<Context, 'actor'>,
  { blueprintId, target }: Settings,
  versionId: string,
  trigger: Run['trigger'],
): Promise<Run> {
  const open = await tx.rehearsal.findFirst({
    where: { versionId, status: { in: OPEN_STATUSES }, isCancelled: false },
    include: runInclude,
  });
  if (open) return open;
  const { _max } = await tx.rehearsal.aggregate({ where: { blueprintId }, _max: { number: true } });
  const run = await tx.rehearsal.create({
    data: {
      id: newId('run'),
      blueprintId,
      versionId,
      trigger,
      number: (_max.number ?? 0) + 1,
      requestedById: actor.id,
      targetId: target.id,
      simulated: target.simulated,
    },
    include: runInclude,
  });
  await recordAudit(tx, actor, 'rehearsal.start', subjectOf(run), {
    rehearsal: run.number,
    version: run.version.number,
    target: target.name,
    trigger,
  });
  return run;
}

/** Cancels runs that have launched nothing yet. */
export async function dropQueued(tx: Tx, where: Prisma.RehearsalWhereInput, note: string) {
  await tx.rehearsal.updateMany({
    where: { ...where, status: 'queued' },
    data: { status: 'cancelled', isCancelled: true, note, dueAt: null, finishedAt: new Date() },
  });
}
