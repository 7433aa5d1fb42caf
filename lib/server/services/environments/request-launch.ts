import type { PutEnvironment } from '@/lib/contracts/environments';
import { isWaiting } from '@/lib/domain/lifecycle/status';
import type { Tx } from '@/lib/server/db/client';
import { askForApproval } from '../approvals/ask';
import { withdrawApprovals } from '../approvals/close';
import { findPending } from '../approvals/rows';
import type { Context } from '../context';
import { askingToLaunch, keptLease, type Lease } from '../guardrails/askings';
import type { Room } from '../guardrails/headroom';
import { needsOf } from '../guardrails/verdict';
import { admitLaunch } from './admit';
import { keyColumns, launch } from './launch';
import type { Present } from './present';
import type { Resolved } from './resolve-request';
import { isSameRevision, storeRevision } from './revisions';
import { storeWaiting } from './waiting';

export interface Requested {
  id: string;
  change: 'created' | 'requested';
}

/** A relaunch keeps its lease unless it asks for another `ttl`. */
export function leaseOfLaunch(
  present: Pick<Present, 'status' | 'launchTtl' | 'expiresAt'> | undefined,
  seconds: number | null,
  { ttl }: { ttl?: string },
): Lease {
  const isKept =
    present && !isWaiting(present.status) && (ttl === undefined || seconds === present.launchTtl);
  return isKept ? keptLease(present) : { seconds, setsLease: true };
}

/** Launches, or asks for the yeses that it takes. It needs its turn, and the row's lock. */
export async function requestLaunch(
  tx: Tx,
  context: Context,
  { name, present, room }: { name: string; present: Present | undefined; room: Room | undefined },
  resolved: Resolved,
  request: PutEnvironment,
): Promise<Requested> {
  admitLaunch(resolved);
  const subject = present ?? { name, ownerId: context.actor.id };
  const lease = leaseOfLaunch(present, resolved.ttl, request);
  const { rollback, simulateFailure, simulateStall, reason } = request;
  const terms = { ...lease, options: { rollback, simulateFailure, simulateStall } };
  if (present && (await isAskedAlready(tx, context, present, resolved, lease, request)))
    return { id: present.id, change: 'requested' };

  const needs = await needsOf(tx, askingToLaunch(tx, subject, resolved, lease, room));
  // What has been let in once may be tried again.
  const isRetry =
    present && !lease.setsLease && (await isSameRevision(tx, context, present.desiredRevisionId, resolved));
  if (needs.length === 0 || isRetry) {
    if (present)
      await withdrawApprovals(tx, { environmentId: present.id }, 'Another request has been launched.');
    return { id: await launch(tx, context, subject, resolved, request), change: 'created' };
  }

  const { id, revisionId } =
    present && !isWaiting(present.status)
      ? await storeBeside(tx, context, present, resolved)
      : await storeWaiting(tx, context, subject, resolved, 'pending_approval');
  await askForApproval(tx, context, { ...subject, id, target: resolved.target }, {
    ...{ kind: 'launch', needs, reason, revisionId, terms },
  });
  return { id, change: 'requested' };
}

async function isAskedAlready(
  tx: Tx,
  context: Context,
  { id }: Present,
  resolved: Resolved,
  { seconds, setsLease }: Lease,
  { ttl }: PutEnvironment,
): Promise<boolean> {
  const pending = await findPending(tx, id, 'launch');
  if (!pending?.revisionId) return false;
  const isSameLease =
    ttl === undefined || (setsLease ? seconds === pending.terms.seconds : !pending.terms.setsLease);
  return isSameLease && isSameRevision(tx, context, pending.revisionId, resolved);
}

/** A failed environment stays as it is until its relaunch has its yes. */
async function storeBeside(tx: Tx, context: Context, { id }: Present, resolved: Resolved) {
  const key = keyColumns(context, id, resolved.keyPair);
  if (key) await tx.environment.updateMany({ where: { id }, data: key });
  return { id, revisionId: await storeRevision(tx, context, resolved) };
}
