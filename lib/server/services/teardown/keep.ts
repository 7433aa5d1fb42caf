import { isBlocking } from '@/lib/domain/finding';
import { hasRunOut } from '@/lib/domain/lease/deadline';
import { leaseLimits } from '@/lib/domain/lease/limits';
import { canKeep } from '@/lib/domain/lifecycle/status';
import { HOUR } from '@/lib/domain/typed-time';
import { Prisma } from '@/lib/generated/prisma/client';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import type { Context } from '../context';
import type { Locked } from '../environments/locked';
import { askingToExtend } from '../guardrails/askings';
import { verdictOn } from '../guardrails/verdict';
import { setLease } from '../leases/deadline';

/** Calls off a teardown that AWS has turned down whole, so that the environment is in use again. */
export async function keepEnvironment(
  tx: Tx,
  { actor }: Context,
  environment: Locked,
): Promise<void> {
  const { id, name, status, now, appliedRevisionId } = environment;
  const stacks = await tx.stack.findMany({
    where: { environmentId: id, parentId: null, revisionId: appliedRevisionId ?? '' },
  });
  if (!canKeep({ status, stacks }))
    throw new Refusal(
      'conflict',
      `Parts of ${name} have been deleted, so its teardown can only be finished.`,
    );

  const job = await tx.job.findFirstOrThrow({
    where: { environmentId: id },
    orderBy: { number: 'desc' },
  });
  await tx.job.updateMany({
    where: { id: job.id },
    data: { status: 'cancelled', cause: Prisma.DbNull },
  });
  const isAsleep = (await tx.sleeper.count({ where: { environmentId: id } })) > 0;
  await tx.environment.updateMany({
    where: { id },
    data: {
      status: isAsleep ? 'asleep' : 'ready',
      restartCheckAt: isAsleep ? now : null,
      receiptAt: null,
    },
  });
  if (hasRunOut(environment))
    await setLease(tx, environment, await leaseToKeep(tx, environment), { byOwner: true });
  await recordAudit(tx, actor, 'environment.keep', environment, { jobId: job.id });
  await announceChange(tx, id);
}

/** The usual lease if the guardrails allow it, and otherwise the time to ask for one. */
async function leaseToKeep(tx: Tx, environment: Locked): Promise<number> {
  const usual = leaseLimits(environment.version, environment.target).default;
  const { findings, needs } = await verdictOn(tx, await askingToExtend(tx, environment, usual));
  return findings.some(isBlocking) || needs.length > 0 ? Math.min(usual, HOUR) : usual;
}
