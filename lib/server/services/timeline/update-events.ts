import { pathOf, withinOf } from '@/lib/domain/lifecycle/nested';
import { DETAILS } from '@/lib/domain/lifecycle/stack';
import { ROOT } from '@/lib/domain/timeline/plan';
import type { TimedEvent } from '@/lib/domain/timeline/tracks';
import { stagedUpdateEvents } from '@/lib/domain/timeline/update-events';
import type { Tx } from '@/lib/server/db/client';
import type { JobWithPlan } from './run';

export async function updateEvents(tx: Tx, job: JobWithPlan): Promise<TimedEvent[]> {
  const rows = await tx.event.findMany({
    where: {
      jobId: job.id,
      awsEventId: { not: null },
      logicalId: { not: '' },
      OR: [{ stackLevel: false }, { stack: { parentId: null } }],
    },
    include: { stack: { select: { key: true } } },
    orderBy: { id: 'asc' },
  });
  const events = rows.map(({ stack: { key }, stackLevel, logicalId, at, detail, ...row }) => {
    const { status, reason, token, resourceType, physicalId } = row;
    const within = withinOf(key);
    return {
      key,
      status,
      reason,
      token,
      resourceType,
      physicalId,
      isOfRoot: stackLevel,
      path: stackLevel ? (within ?? ROOT) : pathOf({ within, logicalId }),
      at: at.getTime(),
      stabilising: detail === DETAILS.stabilising,
      replaced: false,
    };
  });
  // Where events carry no token, a stack's first request stands for all of its own.
  const requests = job.steps
    .filter(({ kind }) => kind.endsWith('_stack') || kind === 'continue_rollback')
    .map(({ stack: { key }, token, state }) => ({
      key,
      token,
      undoes: job.kind === 'rollback' || Boolean((state as { undoes?: boolean }).undoes),
    }))
    .sort((one, other) => Number(one.undoes) - Number(other.undoes));
  return stagedUpdateEvents(events, requests);
}
