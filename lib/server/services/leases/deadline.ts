import { deadlineOf, withNotice } from '@/lib/domain/lease/deadline';
import { noticeMs, warningTimes } from '@/lib/domain/lease/warnings';
import type { Prisma } from '@/lib/generated/prisma/client';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import { later } from '@/lib/server/db/clock';
import { lockAndRead, type Locked } from '../environments/locked';

const timeOf = (date: Date | null) => date?.getTime() ?? null;

/** Starts a lease of `seconds` from now, or of no end. Gives the deadline that follows. */
export async function setLease(
  tx: Tx,
  environment: Locked,
  seconds: number | null,
  { byOwner }: { byOwner: boolean },
): Promise<Date | null> {
  const { now, timeZone, expiresAt: shown } = environment;
  const leaseEndsAt = seconds === null ? null : later(now, seconds * 1000);
  const deadline = await deadlineFor(tx, { ...environment, leaseEndsAt });
  const warnAt = deadline === null ? [] : warningTimes(Number(now), deadline, timeZone);
  const comesCloser = deadline !== null && deadline < (timeOf(shown) ?? Infinity);
  if (comesCloser && !byOwner) warnAt.unshift(Number(now));
  await storeDeadline(tx, environment, deadline, warnAt, {
    leaseEndsAt,
    noticeMs: Math.round(noticeMs((seconds ?? 0) * 1000)),
    inGrace: false,
  });
  return deadline === null ? null : new Date(deadline);
}

/** Works the deadline out again, after a change to its protection, its importers or its status. */
export async function refreshDeadline(tx: Tx, id: string): Promise<void> {
  const environment = await lockAndRead(tx, id);
  if (environment.status === 'deleted') return;
  const now = Number(environment.now);
  const shown = timeOf(environment.expiresAt);
  const due = await deadlineFor(tx, environment);
  const deadline = due === null ? null : withNotice(due, shown, now, environment.noticeMs);
  if (deadline === shown) {
    const leaseDueAt = environment.warnAt[0] ?? environment.expiresAt;
    await tx.environment.updateMany({ where: { id }, data: { leaseDueAt } });
    return announceChange(tx, id);
  }
  const inGrace = deadline !== due;
  const ahead =
    deadline === null || inGrace ? [] : warningTimes(now, deadline, environment.timeZone);
  // The owner did not choose this deadline, so even a near one is not its own warning.
  const warnAt = deadline === null || ahead.length > 0 ? ahead : [now];
  await storeDeadline(tx, environment, deadline, warnAt, { inGrace });
}

/** Puts a deadline off that its owner has not had fair warning of, and warns at once. */
export function grantGrace(tx: Tx, environment: Locked): Promise<void> {
  const leaseEndsAt = later(environment.now, environment.noticeMs);
  return storeDeadline(tx, environment, Number(leaseEndsAt), [Number(environment.now)], {
    leaseEndsAt,
    inGrace: true,
  });
}

/** What an environment imports from lasts as long as it does. */
async function refreshExporters(tx: Tx, importerId: string): Promise<void> {
  const imports = await tx.import.findMany({
    where: { importerId },
    orderBy: { exporterId: 'asc' },
  });
  for (const { exporterId } of imports) await refreshDeadline(tx, exporterId);
}

async function deadlineFor(tx: Tx, environment: Locked): Promise<number | null> {
  const importers = await tx.environment.findMany({
    where: { exporters: { some: { exporterId: environment.id } } },
    select: { expiresAt: true },
  });
  return deadlineOf({
    ownEnd: timeOf(environment.leaseEndsAt),
    isProtected: environment.protected,
    importers: importers.map(({ expiresAt }) => timeOf(expiresAt)),
  });
}

async function storeDeadline(
  tx: Tx,
  { id }: Locked,
  deadline: number | null,
  warnings: number[],
  columns: Prisma.EnvironmentUpdateManyMutationInput,
): Promise<void> {
  const expiresAt = deadline === null ? null : new Date(deadline);
  const warnAt = warnings.map((time) => new Date(time));
  await tx.environment.updateMany({
    where: { id },
    data: {
      ...columns,
      expiresAt,
      warnAt,
      lastWarningId: null,
      leaseDueAt: warnAt[0] ?? expiresAt,
    },
  });
  await announceChange(tx, id);
  await refreshExporters(tx, id);
}
