import type { PlannedResource } from '@/lib/domain/blueprint/plan';
import { leadOf, slowRunMs, type Lead } from '@/lib/domain/bookings/lead';
import { isTaskType } from '@/lib/domain/hosts/task';
import { WAITING_STATUSES } from '@/lib/domain/lifecycle/status';
import type { Operation } from '@/lib/domain/template/typical-times';
import { choresOf, withEstimates } from '@/lib/domain/timeline/plan';
import { launchWork } from '@/lib/domain/timeline/work';
import type { Target } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { later } from '@/lib/server/db/clock';
import { jsonColumn } from '@/lib/server/db/json-columns';
import type { Runtime } from '../context';
import { setUpTasksOf } from '../environments/revisions';
import { readHistory, realmOf } from '../forecasts/history';

export interface Launchable {
  target: Target;
  version: { blueprintId: string };
  work: PlannedResource[];
}

export type Pace = Pick<Runtime, 'simulatorSpeed'>;

/** How long before `readyBy` a launch has to start. `bookedAt` is its place among those due with it. */
export async function leadFor(
  tx: Tx,
  { simulatorSpeed }: Pace,
  { target, version, work }: Launchable,
  { readyBy, bookedAt }: { readyBy: Date; bookedAt?: Date },
): Promise<Lead> {
  const setting = { ...realmOf(target, simulatorSpeed), blueprintId: version.blueprintId };
  const { pace } = setting;
  async function slowMs(operation: Operation, resources: PlannedResource[]) {
    const chores = choresOf(resources, operation);
    const history = await readHistory(tx, setting, operation, chores);
    return slowRunMs(withEstimates(chores, operation, history, pace), history, pace);
  }
  const launchMs = await slowMs('create', work);
  const deletionMs = await slowMs(
    'delete',
    work.filter(({ resourceType }) => !isTaskType(resourceType)),
  );
  const alone = leadOf({ launchMs, deletionMs, pace, queueMs: 0 });

  const rivals = await tx.booking.count({
    where: {
      createdAt: { lt: bookedAt },
      startsAt: { lte: readyBy },
      readyBy: { gte: later(readyBy, -alone.fullMs) },
      environment: {
        status: { in: [...WAITING_STATUSES, 'launching'] },
        target: { scope: target.scope },
      },
    },
  });
  const stacks = Math.max(1, work.filter(({ isRoot }) => isRoot).length);
  return leadOf({
    launchMs,
    deletionMs,
    pace,
    queueMs: (1000 * rivals * stacks) / target.writesPerSecond,
  });
}

export async function workOfRevision(tx: Tx, id: string): Promise<PlannedResource[]> {
  const revision = await tx.revision.findUniqueOrThrow({
    where: { id },
    select: { compiled: true },
  });
  return launchWork({
    stacks: jsonColumn(revision, 'compiled'),
    tasks: await setUpTasksOf(tx, id),
  });
}
