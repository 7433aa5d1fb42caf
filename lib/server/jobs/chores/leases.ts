import { BRAKE_WINDOW_MS, FEWEST_TO_BRAKE, isImplausible } from '@/lib/domain/lease/deadline';
import { isTooLate } from '@/lib/domain/lease/warnings';
import { canTearDown } from '@/lib/domain/lifecycle/status';
import { expiringNotice } from '@/lib/domain/notices/wording';
import type { Tx } from '@/lib/server/db/client';
import { databaseNow, later } from '@/lib/server/db/clock';
import { shareKey } from '@/lib/server/db/locks';
import { systemContext, type Context, type Runtime } from '@/lib/server/services/context';
import { lockAndRead, type Locked } from '@/lib/server/services/environments/locked';
import { grantGrace } from '@/lib/server/services/leases/deadline';
import { EXPIRY_LOCK, holdExpiry } from '@/lib/server/services/leases/hold';
import { noticeRestore } from '@/lib/server/services/leases/restore';
import { tellOwner } from '@/lib/server/services/notifications/tell';
import { startTeardown } from '@/lib/server/services/teardown/tear-down';

/** Few enough that a deadline never waits long behind a crowd of warnings. */
const BATCH_SIZE = 25;
const AFTER_FAULT_MS = 30_000;

/** Warns and expires what is due, and says whether more may be. Safe from many processes. */
export async function enforceLeases(runtime: Runtime): Promise<boolean> {
  const { db, log } = runtime;
  const due = await db.$queryRaw<{ id: string; isEnding: boolean }[]>`
    SELECT id, cardinality("warnAt") = 0 AS "isEnding" FROM "Environment"
    WHERE "leaseDueAt" <= now() ORDER BY 2 DESC, "leaseDueAt" LIMIT ${BATCH_SIZE}`;
  if (due.length === 0) return false;
  const context = await systemContext(runtime);
  if (due.some(({ isEnding }) => isEnding)) {
    // A server's database can be restored under a portal that keeps running.
    if (!runtime.embedded) await noticeRestore(runtime);
    await applyBrake(context);
  }
  for (const { id } of due) {
    await db
      .$transaction(async (tx) => {
        await shareKey(tx, EXPIRY_LOCK);
        await enforce(tx, context, await lockAndRead(tx, id));
      })
      .catch(async (error: unknown) => {
        log.error({ err: error, environmentId: id }, 'A lease could not be enforced');
        const now = await databaseNow(db);
        await db.environment.updateMany({
          where: { id, leaseDueAt: { lte: now } },
          data: { leaseDueAt: later(now, AFTER_FAULT_MS) },
        });
      });
  }
  return true;
}

async function enforce(tx: Tx, context: Context, environment: Locked): Promise<void> {
  const { id, status, leaseDueAt, expiresAt, warnAt, now } = environment;
  if (!leaseDueAt || leaseDueAt > now) return;
  const lookAgain = (at: Date | null) =>
    tx.environment.updateMany({ where: { id }, data: { leaseDueAt: at } });
  // Whatever ends such a wait looks at the lease again.
  if (!expiresAt || !canTearDown(status) || environment.protected) {
    await lookAgain(null);
    return;
  }
  const lastWarningAt = warnAt.at(-1);
  if (lastWarningAt) {
    const leadMs = Number(expiresAt) - Number(lastWarningAt);
    return isTooLate(Number(now), Number(expiresAt), leadMs)
      ? grantGrace(tx, environment)
      : warn(tx, environment, expiresAt);
  }
  if (expiresAt > now) {
    await lookAgain(expiresAt);
    return;
  }
  if (await mustWait(tx, id)) {
    await lookAgain(null);
    return;
  }
  return (await isWarningUnsent(tx, environment, expiresAt))
    ? grantGrace(tx, environment)
    : startTeardown(tx, context, environment, 'expiry');
}

/** Several warnings that are due together make one. */
async function warn(tx: Tx, environment: Locked, expiresAt: Date): Promise<void> {
  const { id, now, timeZone, inGrace } = environment;
  const wording = expiringNotice(environment, { expiresAt, now, timeZone }, inGrace);
  const lastWarningId = await tellOwner(tx, environment, wording);
  const warnAt = environment.warnAt.filter((time) => time > now);
  await tx.environment.updateMany({
    where: { id },
    data: { warnAt, lastWarningId, leaseDueAt: warnAt[0] ?? expiresAt },
  });
}

async function mustWait(tx: Tx, exporterId: string): Promise<boolean> {
  const { expiryHold } = await tx.installation.findFirstOrThrow();
  return expiryHold !== null || (await tx.import.count({ where: { exporterId } })) > 0;
}

/** Whether the last warning sat in the outbox while the portal was down. That counts only once. */
async function isWarningUnsent(tx: Tx, { lastWarningId, inGrace }: Locked, expiresAt: Date) {
  if (!lastWarningId || inGrace) return false;
  const warning = await tx.notice.findUnique({
    where: { id: lastWarningId },
    include: { deliveries: true },
  });
  if (!warning) return false;
  const leadMs = Number(expiresAt) - Number(warning.createdAt);
  return warning.deliveries.some(
    ({ triedAt }) => !triedAt || isTooLate(Number(triedAt), Number(expiresAt), leadMs),
  );
}

/** Counts ahead as well as back, so that it holds before the first of a crowd is deleted. */
async function applyBrake(context: Context): Promise<void> {
  const { db } = context;
  const { expiryHold, reviewedUntil } = await db.installation.findFirstOrThrow();
  if (expiryHold) return;
  const now = await databaseNow(db);
  const due = await db.environment.count({
    where: {
      expiresAt: { gt: reviewedUntil ?? undefined },
      // A class that has booked one hour is meant to end together.
      NOT: { booking: { isNot: null }, inGrace: false },
      OR: [
        { leaseDueAt: { not: null }, expiresAt: { lte: later(now, BRAKE_WINDOW_MS) } },
        // Grace periods of different lengths spread out what fell due together.
        { leaseDueAt: { not: null }, inGrace: true },
        { expiresAt: { gt: later(now, -BRAKE_WINDOW_MS) }, jobs: { some: { trigger: 'expiry' } } },
      ],
    },
  });
  if (due < FEWEST_TO_BRAKE) return;
  const live = await db.environment.count({ where: { status: { not: 'deleted' } } });
  if (isImplausible(due, live)) await db.$transaction((tx) => holdExpiry(tx, context, 'brake'));
}
