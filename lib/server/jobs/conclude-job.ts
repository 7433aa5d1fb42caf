import { afterSecondAttempt } from '@/lib/domain/bookings/wording';
import { isAtRest, updatesStacks } from '@/lib/domain/lifecycle/status';
import {
  deletedNotice,
  failureNotice,
  readyNotice,
  type Wording,
} from '@/lib/domain/notices/wording';
import type { Job } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { concludeBooking, isSecondAttempt } from '@/lib/server/services/bookings/conclude';
import { meter } from '@/lib/server/services/cost/meter';
import { lockAndRead, type Locked } from '@/lib/server/services/environments/locked';
import { refreshDeadline } from '@/lib/server/services/leases/deadline';
import { releaseFormerUses, setExporters } from '@/lib/server/services/leases/imports';
import { tellOwner } from '@/lib/server/services/notifications/tell';
import { NO_SCHEDULE } from '@/lib/server/services/sleep/put-schedule';
import { recordSetUp } from '@/lib/server/services/updates/plan';

/** Draws what follows from a job's end for the lease, the schedule and those who want to know. */
export async function concludeJob(tx: Tx, job: Job): Promise<void> {
  const environment = await lockAndRead(tx, job.environmentId);
  const { id, status, now } = environment;
  await tx.environment.updateMany({
    where: { id },
    data: {
      restartCheckAt: status === 'asleep' ? now : null,
      ...(job.kind === 'teardown' && { receiptAt: now }),
    },
  });
  if (status === 'ready' && job.kind === 'launch') {
    await recordSetUp(tx, id);
    // A rebuild of a sleeping environment has deleted all that slept.
    await tx.sleeper.deleteMany({ where: { environmentId: id } });
  }
  if ((job.kind === 'launch' || updatesStacks(job)) && (await isWhole(tx, environment)))
    await releaseFormerUses(tx, id, environment.desiredRevisionId);
  if (status === 'deleted') await closeBooks(tx, id);
  if (status === 'delete_failed') await afterFailedTeardown(tx, environment);
  await meter(tx, id);

  // A failure that is tried again is no news unless it makes the booking late.
  if (await concludeBooking(tx, job, environment)) return;
  const wording = await wordingOf(tx, job, environment);
  if (wording) await tellOwner(tx, environment, wording);
}

/** Whether it is up, and all of its stacks have the revision that it has. */
async function isWhole(tx: Tx, { id, status, desiredRevisionId }: Locked): Promise<boolean> {
  const others = [{ aheadAtId: { not: null } }, { revisionId: { not: desiredRevisionId } }];
  return (
    isAtRest(status) &&
    (await tx.stack.count({
      where: { environmentId: id, parentId: null, goneAt: null, OR: others },
    })) === 0
  );
}

async function closeBooks(tx: Tx, id: string): Promise<void> {
  await tx.environment.updateMany({
    where: { id },
    data: {
      ...NO_SCHEDULE,
      protected: false,
      inGrace: false,
      warnAt: [],
      leaseDueAt: null,
      sealedKey: null,
    },
  });
  await tx.stack.updateMany({
    where: { environmentId: id },
    data: { protectionOn: false, protectionDueAt: null, protectionError: null },
  });
  await tx.hostKey.deleteMany({ where: { environmentId: id } });
  await tx.instance.deleteMany({ where: { environmentId: id } });
  await tx.driftCheck.deleteMany({ where: { environmentId: id } });
  await tx.sleeper.deleteMany({ where: { environmentId: id } });
  await tx.import.deleteMany({ where: { exporterId: id } });
  await setExporters(tx, id, []);
}

/** A lease that is still running gets its own attempt. One that has ended has had it. */
async function afterFailedTeardown(tx: Tx, { id, expiresAt, now }: Locked): Promise<void> {
  if (expiresAt && expiresAt <= now)
    await tx.environment.updateMany({ where: { id }, data: { leaseEndsAt: null } });
  await refreshDeadline(tx, id);
}

const ANNOUNCED: Partial<Record<Job['kind'], string>> = {
  launch: 'ready',
  wake: 'ready',
  update: 'updated',
  rollback: 'rolled back',
};

async function wordingOf(tx: Tx, job: Job, environment: Locked): Promise<Wording | undefined> {
  const { status, expiresAt, timeZone } = environment;
  if (job.status === 'failed') {
    const kind = status === 'delete_failed' ? 'teardown' : job.kind;
    const failure = failureNotice(environment, kind, jsonColumn(job, 'cause'));
    return (await isSecondAttempt(tx, job)) ? afterSecondAttempt(failure) : failure;
  }
  if (job.status !== 'succeeded') return undefined;
  // A schedule that works is no news.
  const state = ANNOUNCED[job.kind];
  if (state && status === 'ready' && job.trigger === 'request') {
    const left = await tx.resource.findMany({
      where: { stack: { environmentId: environment.id }, jobId: job.id, status: 'DELETE_FAILED' },
    });
    return readyNotice(
      environment,
      expiresAt,
      timeZone,
      state,
      left.map(({ logicalId }) => logicalId),
    );
  }
  if (status !== 'deleted') return undefined;
  const receipt = await tx.receiptLine.findMany({ where: { environmentId: environment.id } });
  return deletedNotice(environment, await whyDeleted(tx, job), receipt);
}

async function whyDeleted(tx: Tx, { trigger, requestedById }: Job): Promise<string> {
  if (trigger === 'expiry') return 'Its lease ended.';
  if (trigger === 'outside') return 'Its stack was deleted outside the portal.';
  const { name } = await tx.principal.findUniqueOrThrow({ where: { id: requestedById } });
  return `${name} tore it down.`;
}
