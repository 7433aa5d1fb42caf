import { isDeepStrictEqual } from 'node:util';
import { HOUR } from '@/lib/domain/typed-time';
import type { Booking } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { askForApproval } from '../approvals/ask';
import type { Runtime } from '../context';
import { launch } from '../environments/launch';
import { lockAndRead } from '../environments/locked';
import { onBehalfOf, resolveAgain } from '../environments/resolve-again';
import type { Resolved } from '../environments/resolve-request';
import { storeWaiting } from '../environments/waiting';
import { askingToLaunch, keptLease } from '../guardrails/askings';
import { readRoom } from '../guardrails/headroom';
import { takeTurn } from '../guardrails/rows';
import { needsOf } from '../guardrails/verdict';
import { termsOf } from './rows';

/** Launches what is booked as its owner, for the first time or after a failure. Throws if that is refused. */
export async function startBooked(
  runtime: Runtime,
  booking: Booking,
  seen: { ownerId: string; status: string },
) {
  const { environmentId, revisionId, attempts, approvedRules, readyBy } = booking;
  const context = await onBehalfOf(runtime, seen.ownerId, environmentId);
  const resolved = await resolveAgain(context, environmentId, revisionId);
  const room = await readRoom(context, resolved.target, resolved.footprint);
  const terms = termsOf(booking);
  const isRetry = attempts > 0;

  await runtime.db.$transaction(async (tx) => {
    await takeTurn(tx, { always: room !== undefined });
    const environment = await lockAndRead(tx, environmentId);
    const { ownerId, status } = seen;
    const where = {
      environmentId,
      revisionId,
      attempts,
      readyBy,
      environment: { ownerId, status: environment.status },
    };
    if (environment.status !== status || (await tx.booking.count({ where })) === 0) return;

    const lease = isRetry ? keptLease(environment) : { seconds: terms.seconds, setsLease: true };
    const needs = await needsOf(tx, askingToLaunch(tx, environment, resolved, lease, room));
    const covered = (await findsTheSame(tx, revisionId, resolved)) ? approvedRules : [];
    if (!isRetry && needs.some(({ rule }) => !covered.includes(rule))) {
      const renewed = await storeWaiting(
        tx,
        context,
        environment,
        { ...resolved, ttl: terms.seconds },
        'pending_approval',
      );
      await tx.booking.updateMany({
        where: { environmentId },
        data: { revisionId: renewed.revisionId, dueAt: environment.now },
      });
      return askForApproval(tx, context, environment, {
        kind: 'launch',
        needs,
        revisionId: renewed.revisionId,
        terms,
      });
    }

    const ttl = terms.seconds && leaseFrom(environment.now, readyBy, terms.seconds);
    const options = isRetry ? { rollback: terms.options?.rollback } : terms.options;
    await launch(tx, context, environment, { ...resolved, ttl }, options ?? {});
    await tx.environment.updateMany({
      where: { id: environmentId },
      data: { launchTtl: terms.seconds },
    });
    await tx.booking.updateMany({
      where: { environmentId },
      data: { attempts: attempts + 1, dueAt: environment.now },
    });
  });
}

/** The lease counts from the booked time, though a late start still gets an hour of it. */
function leaseFrom(now: Date, readyBy: Date, seconds: number): number {
  return Math.max(
    Math.min(seconds, HOUR),
    seconds + Math.round((Number(readyBy) - Number(now)) / 1000),
  );
}

/** Throws what would refuse its launch if that were now, guardrails aside. */
export async function tryOut(
  runtime: Runtime,
  { environmentId, revisionId }: Booking,
  ownerId: string,
) {
  await resolveAgain(await onBehalfOf(runtime, ownerId, environmentId), environmentId, revisionId);
}

/** Its version and inputs are fixed, so only its lookups can make it another launch than had the yes. */
async function findsTheSame(
  tx: Tx,
  id: string,
  { found }: Pick<Resolved, 'found'>,
): Promise<boolean> {
  const revision = await tx.revision.findUniqueOrThrow({ where: { id }, select: { found: true } });
  return isDeepStrictEqual(jsonColumn(revision, 'found'), found);
}
