import type { Drift } from '@/lib/contracts/drift';
import { Refusal } from '@/lib/server/core/errors';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import { announceChange } from '@/lib/server/db/changes';
import { wakeErrands } from '@/lib/server/db/wake-ups';
import type { Context } from '../context';
import { manageableIdOf } from '../environments/access';
import { lockAndRead } from '../environments/locked';
import { getDrift } from './get';

/** It changes nothing, so it takes no job and keeps none from starting. */
export async function checkDrift(context: Context, ref: string): Promise<Drift> {
  const environmentId = await manageableIdOf(context.db, context, ref);
  await context.db.$transaction(async (tx) => {
    const environment = await lockAndRead(tx, environmentId);
    const { name, status, appliedRevisionId, now } = environment;
    if (!appliedRevisionId || status === 'deleting' || status === 'deleted')
      throw new Refusal(
        'conflict',
        `The environment ${name} is not up, so there is nothing to compare.`,
      );
    if ((await tx.driftCheck.count({ where: { environmentId, finishedAt: null } })) > 0) return;
    const stacks = await tx.stack.findMany({
      where: {
        environmentId,
        goneAt: null,
        arn: { not: null },
        status: { not: 'DELETE_COMPLETE' },
      },
      select: { id: true },
    });
    await tx.driftCheck.deleteMany({ where: { environmentId } });
    await tx.driftCheck.createMany({
      data: {
        environmentId,
        id: newId('drift'),
        checked: stacks.map(({ id }) => ({ stackId: id })),
        dueAt: now,
      },
    });
    await wakeErrands(tx);
    await announceChange(tx, environmentId);
    await recordAudit(tx, context.actor, 'environment.check_drift', environment);
  });
  return getDrift(context, environmentId);
}
