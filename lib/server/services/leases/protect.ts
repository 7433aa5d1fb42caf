import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { isAtRest } from '@/lib/domain/lifecycle/status';
import { isAwsFailure, isRefused } from '@/lib/server/aws/failure';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { announceChange } from '@/lib/server/db/changes';
import { later, waitUntil } from '@/lib/server/db/clock';
import { requireAdmin, type Context, type Runtime } from '../context';
import { getEnvironment } from '../environments/get';
import { changeEnvironment, lockAndRead } from '../environments/locked';
import { remainingStacks } from '../environments/start-job';
import { refreshDeadline } from './deadline';

const RETRY_MS = { unanswered: 30_000, refused: 600_000 };

/** Only for admins, since a protected environment never expires. */
export async function putProtection(
  context: Context,
  ref: string,
  isOn: boolean,
): Promise<EnvironmentDetail> {
  const { db, actor } = context;
  const { id } = await changeEnvironment(context, ref, async (tx, environment) => {
    requireAdmin(context, 'protect an environment, or lift its protection');
    const { id, name, status, now } = environment;
    if (environment.protected === isOn) return;
    if (isOn && !isAtRest(status)) {
      const message = `Only an environment that is ready or asleep can be protected, and ${name} is neither.`;
      throw new Refusal('conflict', message);
    }
    await tx.environment.updateMany({ where: { id }, data: { protected: isOn } });
    await tx.stack.updateMany({
      where: { environmentId: id, parentId: null, goneAt: null },
      data: { protectionDueAt: later(now, RETRY_MS.unanswered) },
    });
    await refreshDeadline(tx, id);
    await recordAudit(tx, actor, `environment.${isOn ? 'protect' : 'unprotect'}`, environment, {
      before: { protected: !isOn },
      after: { protected: isOn },
    });
  });
  for (const stack of await remainingStacks(db, id)) {
    if (stack.protectionDueAt) await applyProtection(context, stack.id);
  }
  return getEnvironment(context, id);
}

/** Gives a stack the termination protection that its environment asks for. Safe to repeat. */
export async function applyProtection({ db, aws }: Runtime, stackId: string): Promise<void> {
  const where = { id: stackId };
  const { arn, goneAt, environment } = await db.stack.findUniqueOrThrow({
    where,
    select: { arn: true, goneAt: true, environment: { include: { target: true } } },
  });
  const cloud = aws.cloudOf(environment.target);
  const isOn = environment.protected && !goneAt;
  let failure: unknown;
  try {
    if (arn && !goneAt) {
      await waitUntil(db, await cloud.reserveWrite());
      await cloud.protectStack(arn, isOn);
    }
  } catch (error) {
    if (!isAwsFailure(error)) throw error;
    failure = error;
  }

  await db.$transaction(async (tx) => {
    const { now, protected: isWanted } = await lockAndRead(tx, environment.id);
    const data = isAwsFailure(failure)
      ? {
          protectionError: failure.message,
          protectionDueAt: later(now, RETRY_MS[isRefused(failure) ? 'refused' : 'unanswered']),
        }
      : {
          protectionOn: isOn,
          protectionError: null,
          protectionDueAt: isWanted === environment.protected ? null : now,
        };
    await tx.stack.updateMany({ where, data });
    await announceChange(tx, environment.id);
  });
}
