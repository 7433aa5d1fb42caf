import { culpritOf } from '@/lib/domain/lifecycle/cause';
import { isWaiting } from '@/lib/domain/lifecycle/status';
import { localTime } from '@/lib/domain/notices/wording';
import type { Booking } from '@/lib/generated/prisma/client';
import { isAwsFailure } from '@/lib/server/aws/failure';
import { isRefusal } from '@/lib/server/core/errors';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import { later } from '@/lib/server/db/clock';
import { giveUp, isOver } from '@/lib/server/services/bookings/give-up';
import { leadFor, workOfRevision } from '@/lib/server/services/bookings/lead';
import { flagRisk } from '@/lib/server/services/bookings/risk';
import { REVIEW_BEFORE_MS } from '@/lib/server/services/bookings/rows';
import { startBooked, tryOut } from '@/lib/server/services/bookings/start';
import { systemContext, type Runtime } from '@/lib/server/services/context';
import { lockAndRead, type Locked } from '@/lib/server/services/environments/locked';
import { latestJobOf } from '@/lib/server/services/environments/present';
import { jobView } from '@/lib/server/services/jobs/view';
import { isHeldByRestore, noticeRestore } from '@/lib/server/services/leases/restore';

const AT_ONCE = 4;
/** Also how long a booking whose worker has died stays claimed. */
const AGAIN_AFTER_MS = 20_000;
const LONGEST_PAUSE_MS = 600_000;
const WATCH_EVERY_MS = 5000;

/** Starts the bookings that are due, tries a failed one again, and warns of those that may be late. */
export async function tendBookings(runtime: Runtime): Promise<boolean> {
  const due = await runtime.db.$queryRaw<{ id: string }[]>`
    UPDATE "Booking" SET "dueAt" = now() + ${AGAIN_AFTER_MS} * interval '1 millisecond'
    WHERE "environmentId" IN (
      SELECT "environmentId" FROM "Booking" WHERE "dueAt" <= now()
      ORDER BY "dueAt" LIMIT ${AT_ONCE} FOR NO KEY UPDATE SKIP LOCKED
    ) RETURNING "environmentId" AS id`;
  if (due.length > 0 && !runtime.embedded) await noticeRestore(runtime);
  await Promise.all(due.map(({ id }) => tend(runtime, id)));
  return due.length === AT_ONCE;
}

async function tend(runtime: Runtime, environmentId: string): Promise<void> {
  const { db } = runtime;
  const system = await systemContext(runtime);
  const next = await db.$transaction(async (tx) => {
    const environment = await lockAndRead(tx, environmentId);
    const { status, now } = environment;
    const booking = await tx.booking.findUnique({ where: { environmentId } });
    if (!booking) return;
    if (isWaiting(status) && isOver(booking, now))
      return void (await giveUp(tx, system, environment, booking));
    const dueAt = await nextLook(tx, runtime, environment, booking);
    if (dueAt === 'start')
      return { environment, act: () => startBooked(runtime, booking, environment) };
    await tx.booking.updateMany({ where: { environmentId }, data: { dueAt } });
    const isNear = status === 'scheduled' && later(booking.startsAt, -REVIEW_BEFORE_MS) <= now;
    return isNear
      ? { environment, act: () => tryOut(runtime, booking, environment.ownerId) }
      : undefined;
  });
  await next?.act().catch((error: unknown) => noteRefusal(runtime, environmentId, error));
}

/** Warns its owner, and tries ever less often. */
function noteRefusal({ db, log }: Runtime, environmentId: string, error: unknown): Promise<void> {
  const isKnown = isRefusal(error) || isAwsFailure(error);
  if (!isKnown) log.error({ err: error, environmentId }, 'A booking could not be started');
  return db.$transaction(async (tx) => {
    const environment = await lockAndRead(tx, environmentId);
    const { now } = environment;
    await flagRisk(
      tx,
      environment,
      `It cannot be launched as things stand. ${isKnown ? error.message : "The portal's log says why."}`,
    );
    const booking = await tx.booking.findFirst({
      where: { environmentId, startsAt: { lte: now } },
    });
    if (!booking) return;
    const pauseMs = Math.min(
      LONGEST_PAUSE_MS,
      Math.max(AGAIN_AFTER_MS, (Number(now) - Number(booking.startsAt)) / 4),
    );
    await tx.booking.updateMany({ where: { environmentId }, data: { dueAt: later(now, pauseMs) } });
  });
}

async function nextLook(
  tx: Tx,
  runtime: Runtime,
  environment: Locked,
  booking: Booking,
): Promise<Date | 'start' | null> {
  const { id, status, now } = environment;
  if (isWaiting(status)) {
    const startsAt =
      booking.startsAt > now
        ? await reviewStart(tx, runtime, environment, booking)
        : booking.startsAt;
    const reviewAt = later(startsAt, -REVIEW_BEFORE_MS);
    if (startsAt > now) return reviewAt > now ? reviewAt : startsAt;
    if (status === 'scheduled') return startUnlessRestored(tx, environment);
    await flagRisk(tx, environment, 'Its launch should start now, and still waits for approval.');
    return later(now, 10 * AGAIN_AFTER_MS);
  }
  const row = await latestJobOf(tx, id);
  if (row.cancelRequested || booking.readyAt) return null;
  if (status === 'failed') return row.number === 1 ? startUnlessRestored(tx, environment) : null;
  if (status !== 'launching') return null;
  const risk = await riskOf(tx, environment, booking, jobView(row));
  if (risk) await flagRisk(tx, environment, risk);
  return later(now, WATCH_EVERY_MS);
}

async function reviewStart(
  tx: Tx,
  runtime: Runtime,
  environment: Locked,
  booking: Booking,
): Promise<Date> {
  const { id, now } = environment;
  const { revisionId, readyBy, createdAt: bookedAt } = booking;
  const launchable = { ...environment, work: await workOfRevision(tx, revisionId) };
  const { fullMs } = await leadFor(tx, runtime, launchable, { readyBy, bookedAt });
  const startsAt = new Date(Math.max(Number(now), Number(booking.readyBy) - fullMs));
  await tx.booking.updateMany({ where: { environmentId: id }, data: { startsAt } });
  await announceChange(tx, id);
  return startsAt;
}

/** The database that was lost may have launched it already. */
async function startUnlessRestored(tx: Tx, environment: Locked): Promise<Date | 'start'> {
  if (!(await isHeldByRestore(tx))) return 'start';
  await flagRisk(
    tx,
    environment,
    'The database has been restored, and nothing starts by itself until an admin resumes expiry.',
  );
  return later(environment.now, AGAIN_AFTER_MS);
}

/** By its forecast, in which a first attempt that is rolling back is followed by a whole second one. */
async function riskOf(
  tx: Tx,
  environment: Locked,
  booking: Booking,
  job: ReturnType<typeof jobView>,
) {
  const { id, now } = environment;
  const {
    cause,
    stalls: [stall],
    etaSeconds,
    forecast,
    number,
  } = job;
  const failure = cause && [culpritOf(cause), cause.reason].filter(Boolean).join(': ');
  if (failure && number > 1) return `Its second attempt has failed too. ${failure}`;
  if (stall) return `${stall.logicalId} is taking far longer than usual.`;
  if (
    await tx.stack.count({ where: { environmentId: id, goneAt: null, lostContact: { not: null } } })
  )
    return 'The portal has lost contact with its target.';
  const readyAt = later(
    now,
    ((etaSeconds ?? 0) + (failure ? (forecast?.totalSeconds ?? 0) : 0)) * 1000,
  );
  if (readyAt <= booking.readyBy) return undefined;
  const expected = `It is now expected on ${localTime(readyAt, booking.timeZone)}.`;
  return failure
    ? `Its first attempt failed, and it is tried again. ${expected} ${failure}`
    : expected;
}
