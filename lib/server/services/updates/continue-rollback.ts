import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { isInFamily, pathOf, withinOf } from '@/lib/domain/lifecycle/nested';
import {
  isCancellation,
  STACK_RESOURCE_TYPE,
  STUCK_STATUS,
} from '@/lib/domain/lifecycle/stack-status';
import { canContinueRollback } from '@/lib/domain/lifecycle/status';
import type { Stack } from '@/lib/generated/prisma/client';
import { invalidField, Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import type { Context } from '../context';
import { changeEnvironment } from '../environments/locked';
import { latestJobOf, refuseIfBusy } from '../environments/present';
import { planStep, startJob } from '../environments/start-job';

/** What a failed rollback failed on. AWS refuses to skip what only the update failed on, or a nested stack itself. */
export async function skippableIn(tx: Tx, stacks: Stack[]) {
  const skippable = [];
  for (const { id: stackId, key, name, parentId } of stacks.filter(
    ({ status, goneAt }) => status === STUCK_STATUS && !goneAt,
  )) {
    const start = await tx.event.findFirst({
      where: { stackId, stackLevel: true, status: 'UPDATE_ROLLBACK_IN_PROGRESS' },
      orderBy: { id: 'desc' },
    });
    const failures = await tx.event.findMany({
      where: {
        stackId,
        id: { gt: start?.id },
        status: 'UPDATE_FAILED',
        resourceType: { not: STACK_RESOURCE_TYPE },
      },
      orderBy: { id: 'asc' },
    });
    const real = failures.filter(({ status, reason }) => !isCancellation(status, reason));
    for (const logicalId of new Set(real.map((each) => each.logicalId))) {
      // AWS knows a nested stack by its own name, and not by its logical id.
      const atAws = parentId ? `${name}.${logicalId}` : logicalId;
      skippable.push({ key, atAws, path: pathOf({ within: withinOf(key), logicalId }) });
    }
  }
  return skippable;
}

export function continueRollback(
  context: Context,
  ref: string,
  skip: string[],
): Promise<EnvironmentDetail> {
  const { actor } = context;
  return changeEnvironment(context, ref, async (tx, environment) => {
    const { id: environmentId, name, status, version, appliedRevisionId } = environment;
    refuseIfBusy(name, await latestJobOf(tx, environmentId));
    const stacks = await tx.stack.findMany({
      where: { environmentId, goneAt: null },
    });
    const roots = stacks.filter((stack) => !stack.parentId && stack.status === STUCK_STATUS);
    if (!canContinueRollback({ status, launched: appliedRevisionId !== null, stacks: roots }))
      throw new Refusal(
        'conflict',
        `No rollback of ${name} has failed, so there is none to continue.`,
      );
    const skippable = await skippableIn(tx, stacks);
    const other = skip.find((path) => !skippable.some((each) => each.path === path));
    if (other !== undefined) {
      const paths = skippable.map(({ path }) => path).join(', ') || 'nothing';
      throw invalidField(
        'skip',
        'invalid_field',
        `${other} cannot be skipped. Only what the rollback failed on can: ${paths}.`,
      );
    }
    const steps = roots.map(({ id, key }) => {
      const own = skippable.filter((each) => isInFamily(each.key, key) && skip.includes(each.path));
      return planStep('continue_rollback', id, [], { skip: own.map(({ atAws }) => atAws) });
    });
    const jobId = await startJob(tx, actor, {
      environmentId,
      versionId: version.id,
      kind: 'rollback',
      statusBefore: 'ready',
      steps: [...steps, planStep('conclude_update', roots[0]?.id ?? '', steps)],
    });
    await recordAudit(tx, actor, 'environment.continue_rollback', environment, { jobId, skip });
  });
}
