import type { Booking as BookingView } from '@/lib/contracts/bookings';
import { nextMoment } from '@/lib/domain/bookings/time';
import type { Need } from '@/lib/domain/guardrails/approval';
import { HOUR, type Weekday } from '@/lib/domain/typed-time';
import type { Booking } from '@/lib/generated/prisma/client';
import { recordAudit } from '@/lib/server/db/audit';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import { later } from '@/lib/server/db/clock';
import type { Terms } from '../approvals/rows';
import type { Context } from '../context';
import type { Locked } from '../environments/locked';
import type { Planned } from './plan';

/** Its start is worked out again this long before, by the forecast of that day. */
export const REVIEW_BEFORE_MS = HOUR * 1000;

export function termsOf({ terms }: Booking): Terms {
  return terms as Terms;
}

/** One that was started early has still used up its day. */
export function nextOf({ timeOfDay, days, timeZone, readyBy, slotAt }: Booking, now: Date) {
  const after = new Date(Math.max(...[now, readyBy, slotAt].map(Number)));
  return days.length > 0 ? nextMoment(timeOfDay, days, timeZone, after) : undefined;
}

export function bookingView(booking: Booking): BookingView {
  const { readyBy, startsAt, timeZone, days, note, attempts, risk, readyAt } = booking;
  return {
    timeZone,
    note,
    attempts,
    risk,
    readyBy: readyBy.toISOString(),
    startsAt: startsAt.toISOString(),
    repeat: days as Weekday[],
    nextReadyBy: nextOf(booking, new Date())?.at.toISOString() ?? null,
    leaseSeconds: termsOf(booking).seconds,
    readyAt: readyAt?.toISOString() ?? null,
  };
}

export function timeColumns({ lead, ...planned }: Planned) {
  const reviewAt = later(planned.startsAt, -REVIEW_BEFORE_MS);
  return { ...planned, risk: null, dueAt: reviewAt > new Date() ? reviewAt : planned.startsAt };
}

export function auditedTime({
  readyBy,
  timeZone,
  days,
}: Pick<Booking, 'readyBy' | 'timeZone' | 'days'>) {
  return { readyBy: readyBy.toISOString(), timeZone, repeat: days };
}

export async function storeBooking(
  tx: Tx,
  { actor }: Context,
  environment: { id: string; name: string },
  { planned, revisionId, terms }: { planned: Planned; revisionId: string; terms: Terms },
): Promise<void> {
  const environmentId = environment.id;
  const before = await tx.booking.findUnique({ where: { environmentId } });
  const columns = { ...timeColumns(planned), revisionId, terms, approvedRules: [] };
  await tx.booking.upsert({
    where: { environmentId },
    create: { environmentId, ...columns },
    update: columns,
  });
  await recordAudit(tx, actor, 'environment.book', environment, {
    before: before && auditedTime(before),
    after: auditedTime(planned),
  });
}

/** After its last yes. */
export async function confirmBooking(tx: Tx, { id, now }: Locked, approved: Need[]): Promise<void> {
  await tx.environment.updateMany({ where: { id }, data: { status: 'scheduled' } });
  await tx.booking.updateMany({
    where: { environmentId: id },
    data: { approvedRules: approved.map(({ rule }) => rule), risk: null, dueAt: now },
  });
  await announceChange(tx, id);
}
