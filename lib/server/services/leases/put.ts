import type { EnvironmentDetail } from '@/lib/contracts/environments';
import type { PutLease } from '@/lib/contracts/leases';
import type { Need } from '@/lib/domain/guardrails/approval';
import { isLonger } from '@/lib/domain/lease/deadline';
import { leaseLimits } from '@/lib/domain/lease/limits';
import { canTearDown, isWaiting } from '@/lib/domain/lifecycle/status';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { askForApproval } from '../approvals/ask';
import { withdrawApprovals } from '../approvals/close';
import { explainRequest } from '../approvals/explain';
import { findPending } from '../approvals/rows';
import type { Context } from '../context';
import { manageableIdOf } from '../environments/access';
import { getEnvironment } from '../environments/get';
import { lockAndRead, type Locked } from '../environments/locked';
import { askingToExtend, revisionToExtend } from '../guardrails/askings';
import { takeTurn } from '../guardrails/rows';
import { needsOf } from '../guardrails/verdict';
import { setLease } from './deadline';
import { checkedTtl } from './ttl';

/** It takes the lock that expiry takes, so either it holds or it is refused. */
export async function putLease(
  context: Context,
  ref: string,
  { ttl, reason }: PutLease,
): Promise<EnvironmentDetail> {
  const id = await manageableIdOf(context.db, context, ref);
  await context.db.$transaction(async (tx) => {
    await takeTurn(tx);
    const environment = await lockAndRead(tx, id);
    const { seconds, needs } = await admitLease(tx, context, environment, ttl);
    if (needs.length === 0) return changeLease(tx, context, environment, seconds);
    const pending = await findPending(tx, id, 'extend');
    if (pending?.terms.seconds === seconds && pending.requestedById === context.actor.id)
      return explainRequest(tx, context, environment, pending, reason);
    await askForApproval(tx, context, environment, {
      kind: 'extend',
      needs,
      reason,
      revisionId: await revisionToExtend(tx, environment),
      terms: { seconds },
    });
  });
  return getEnvironment(context, id);
}

/** Gives the lease that is asked for, and the yeses that it needs. A shorter one needs none. */
export async function admitLease(
  tx: Tx,
  context: Context,
  environment: Locked,
  ttl: string,
): Promise<{ seconds: number | null; needs: Need[] }> {
  const { name, status, version, target, now } = environment;
  if (!canTearDown(status)) {
    const state = status === 'deleted' ? 'has been' : 'is already being';
    throw new Refusal('conflict', `It is too late: the environment ${name} ${state} torn down.`);
  }
  if (isWaiting(status))
    throw new Refusal(
      'conflict',
      `The lease of ${name} starts when it launches. For another one, change the request.`,
    );
  const seconds = checkedTtl(context, ttl, leaseLimits(version, target));
  if (!isLonger(seconds, environment, now)) return { seconds, needs: [] };
  return { seconds, needs: await needsOf(tx, await askingToExtend(tx, environment, seconds)) };
}

export async function changeLease(
  tx: Tx,
  context: Context,
  environment: Locked,
  seconds: number | null,
) {
  const { actor } = context;
  const byOwner = actor.id === environment.ownerId;
  const expiresAt = await setLease(tx, environment, seconds, { byOwner });
  await withdrawApprovals(
    tx,
    { environmentId: environment.id, kind: 'extend' },
    'The lease has been set anew.',
  );
  const from = environment.expiresAt?.toISOString() ?? null;
  const after = { expiresAt: expiresAt?.toISOString() ?? null };
  await recordAudit(tx, actor, 'environment.lease', environment, {
    from,
    ...after,
    before: { expiresAt: from },
    after,
  });
}
