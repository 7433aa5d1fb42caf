import type { PutEnvironment } from '@/lib/contracts/environments';
import { REPEATED_LEASE } from '@/lib/domain/bookings/lead';
import { isWaiting } from '@/lib/domain/lifecycle/status';
import { launchWork } from '@/lib/domain/timeline/work';
import type { Tx } from '@/lib/server/db/client';
import { askForApproval } from '../approvals/ask';
import { withdrawApprovals } from '../approvals/close';
import { explainRequest } from '../approvals/explain';
import { findPending, type Terms } from '../approvals/rows';
import { moveTo } from '../bookings/move';
import { addsDays, checkLease, isBooked, planFor, type Planned } from '../bookings/plan';
import { storeBooking, termsOf } from '../bookings/rows';
import type { Context } from '../context';
import { askingToLaunch, keptLease, type Lease } from '../guardrails/askings';
import type { Room } from '../guardrails/headroom';
import { needsOf, passesUnasked } from '../guardrails/verdict';
import { admitLaunch } from './admit';
import { keyColumns, launch } from './launch';
import type { Present } from './present';
import type { Resolved } from './resolve-request';
import { isSameRevision, storeRevision } from './revisions';
import { storeWaiting } from './waiting';

export interface Requested {
  id: string;
  change: 'created' | 'updated' | 'unchanged' | 'requested';
}

/** What waits keeps its version, as what is up does. */
export function withKeptVersion(
  request: PutEnvironment,
  present: Present | undefined,
): PutEnvironment {
  const kept = present && isWaiting(present.status) ? present.version.number : undefined;
  return { ...request, version: request.version ?? kept };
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

/** One that waits keeps the lease that it asked for `earlier`. Throws if a series cannot have it. */
export function leaseOfRequest(
  present: Present | undefined,
  earlier: Terms | undefined,
  planned: Planned | undefined,
  { ttl }: Resolved,
  request: PutEnvironment,
): Lease {
  const isCut = planned && planned.days.length > 0 && request.ttl === undefined;
  const usual = isCut ? Math.min(ttl ?? Infinity, REPEATED_LEASE) : ttl;
  const lease =
    earlier?.setsLease && request.ttl === undefined
      ? { seconds: earlier.seconds, setsLease: true }
      : leaseOfLaunch(present, usual, request);
  if (planned) checkLease(planned, lease.seconds);
  return lease;
}

/** Launches, books, or asks for the yeses that either takes. It needs its turn, and the row's lock. */
export async function requestLaunch(
  tx: Tx,
  context: Context,
  { name, present, room }: { name: string; present: Present | undefined; room: Room | undefined },
  resolved: Resolved,
  request: PutEnvironment,
): Promise<Requested> {
  admitLaunch(resolved);
  const subject = present ?? { name, ownerId: context.actor.id };
  const earlier = present && (await askedBefore(tx, present));
  const planned = isBooked(present, request)
    ? await planFor(
        tx,
        context,
        { ...resolved, ownerId: subject.ownerId, work: launchWork(resolved.compiled) },
        request,
        present?.booking,
      )
    : undefined;
  const lease = leaseOfRequest(present, earlier?.terms, planned, resolved, request);

  const asking = askingToLaunch(tx, subject, resolved, lease, room);
  const pending = earlier?.pending;
  const isAskedAlready =
    earlier &&
    (pending?.requestedById ?? context.actor.id) === context.actor.id &&
    (lease.setsLease ? lease.seconds === earlier.terms.seconds : !earlier.terms.setsLease) &&
    (!isWaiting(present.status) ||
      (planned ? present.booking && !addsDays(present.booking, planned) : !present.booking)) &&
    (await isSameRevision(tx, context, earlier.revisionId, resolved)) &&
    // The guardrail that it waits for may be gone.
    !(pending && (await passesUnasked(tx, asking)));
  if (isAskedAlready) {
    if (pending) await explainRequest(tx, context, present, pending, request.reason);
    const isMoved =
      planned && present.booking && (await moveTo(tx, context, present, present.booking, planned));
    return {
      id: present.id,
      change: pending ? 'requested' : isMoved ? 'updated' : 'unchanged',
    };
  }

  const needs = await needsOf(tx, asking);
  if (present)
    await withdrawApprovals(
      tx,
      { environmentId: present.id },
      'A changed request has taken its place.',
    );
  if (present && isWaiting(present.status) && !planned)
    await tx.booking.deleteMany({ where: { environmentId: present.id } });
  // What has been let in once may be tried again.
  const isRetry =
    present &&
    !lease.setsLease &&
    (await isSameRevision(tx, context, present.desiredRevisionId, resolved));
  if ((needs.length === 0 && !planned) || isRetry) {
    const leased = lease.setsLease ? { ...resolved, ttl: lease.seconds } : resolved;
    const ttl = lease.setsLease ? String(lease.seconds) : undefined;
    return {
      id: await launch(tx, context, subject, leased, { ...request, ttl }),
      change: 'created',
    };
  }

  const { rollback, simulateFailure, simulateStall, reason } = request;
  const terms = { ...lease, options: { rollback, simulateFailure, simulateStall } };
  const { id, revisionId } =
    present && !isWaiting(present.status)
      ? await storeBeside(tx, context, present, resolved)
      : await storeWaiting(
          tx,
          context,
          subject,
          resolved,
          needs.length > 0 ? 'pending_approval' : 'scheduled',
        );
  if (planned) await storeBooking(tx, context, { id, name }, { planned, revisionId, terms });
  if (needs.length === 0) return { id, change: present ? 'updated' : 'created' };
  const environment = { id, name, ownerId: subject.ownerId, target: resolved.target };
  await askForApproval(tx, context, environment, {
    kind: 'launch',
    needs,
    reason,
    revisionId,
    terms,
  });
  return { id, change: 'requested' };
}

/** The launch that an environment waits for and, if that is for a yes, the request. */
export async function askedBefore(tx: Tx, { id, status, booking }: Present) {
  const pending = await findPending(tx, id, 'launch');
  if (pending?.revisionId) return { revisionId: pending.revisionId, terms: pending.terms, pending };
  return booking && status === 'scheduled'
    ? { revisionId: booking.revisionId, terms: termsOf(booking), pending: undefined }
    : undefined;
}

/** A failed environment stays as it is until its relaunch has its yes. */
async function storeBeside(tx: Tx, context: Context, { id }: Present, resolved: Resolved) {
  const key = keyColumns(context, id, resolved.keyPair);
  if (key) await tx.environment.updateMany({ where: { id }, data: key });
  return { id, revisionId: await storeRevision(tx, context, resolved) };
}
