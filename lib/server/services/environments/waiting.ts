import {
  WAITING_STATUSES,
  type EnvironmentStatus,
  type Trigger,
} from '@/lib/domain/lifecycle/status';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import type { Context } from '../context';
import { NO_SCHEDULE } from '../sleep/put-schedule';
import { keyColumns } from './launch';
import type { Locked } from './locked';
import type { Resolved } from './resolve-request';
import { storeRevision } from './revisions';

/**
 * Stores an environment whose launch is to start later, or changes what one asks for. Its job has
 * no steps, and gives way to the real one.
 */
export async function storeWaiting(
  tx: Tx,
  context: Context,
  { id = newId('env'), name }: { id?: string; name: string },
  resolved: Resolved,
  status: EnvironmentStatus,
): Promise<{ id: string; revisionId: string }> {
  const { actor } = context;
  const { target, version, compiled, keyPair } = resolved;
  const revisionId = await storeRevision(tx, context, resolved);
  const columns = { status, desiredRevisionId: revisionId, ...keyColumns(context, id, keyPair) };
  await dropStandInJob(tx, id);
  await tx.environment.upsert({
    where: { id },
    create: { id, name, ownerId: actor.id, targetId: target.id, ...columns },
    update: columns,
    select: { id: true },
  });
  const resourceCount = compiled.stacks.flatMap(({ resources }) => resources).length;
  await addStandInJob(tx, id, {
    requestedById: actor.id,
    versionId: version.id,
    progressTotal: resourceCount,
  });
  return { id, revisionId };
}

export async function addStandInJob(
  tx: Tx,
  environmentId: string,
  columns: { requestedById: string; versionId: string; progressTotal: number },
): Promise<void> {
  await tx.job.createMany({
    data: { id: newId('job'), environmentId, number: 1, kind: 'launch', ...columns },
  });
  await announceChange(tx, environmentId);
}

/** Says whether the environment was waiting. */
export async function dropStandInJob(tx: Tx, environmentId: string): Promise<boolean> {
  const { count } = await tx.job.deleteMany({
    where: { environmentId, environment: { status: { in: WAITING_STATUSES } } },
  });
  return count > 0;
}

/** The teardown of an environment that has nothing at AWS, and so is over at once. */
export async function dropWaiting(
  tx: Tx,
  { actor }: Context,
  environment: Locked,
  trigger: Trigger = 'request',
) {
  const { id, now, version, status } = environment;
  await tx.job.updateMany({
    where: { environmentId: id },
    data: { status: 'cancelled', finishedAt: now },
  });
  await tx.job.createMany({
    data: {
      id: newId('job'),
      environmentId: id,
      number: 2,
      kind: 'teardown',
      status: 'succeeded',
      trigger,
      startedAt: now,
      finishedAt: now,
      requestedById: actor.id,
      versionId: version.id,
    },
  });
  await tx.environment.updateMany({
    where: { id },
    data: { ...NO_SCHEDULE, status: 'deleted', receiptAt: now, sealedKey: null },
  });
  await tx.booking.updateMany({ where: { environmentId: id }, data: { dueAt: null, days: [] } });
  await announceChange(tx, id);
  await recordAudit(tx, actor, 'environment.drop', environment, {
    before: { status },
    after: { status: 'deleted' },
  });
}
