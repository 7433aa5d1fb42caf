import type { Timing } from '@/lib/contracts/bookings';
import { type Lead } from '@/lib/domain/bookings/lead';
import {
  meansNow,
  readMoment,
  shortestGap,
  weekdayOf,
  writeMoment,
  type Moment,
} from '@/lib/domain/bookings/time';
import { roughly } from '@/lib/domain/duration';
import { isWaiting } from '@/lib/domain/lifecycle/status';
import { DAY, MINUTE, writeDuration, type Weekday } from '@/lib/domain/typed-time';
import type { Booking } from '@/lib/generated/prisma/client';
import { invalidField } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { databaseNow, later } from '@/lib/server/db/clock';
import type { Context } from '../context';
import type { Present } from '../environments/present';
import { timeZoneOf, zoneSelect } from '../principals/time-zone';
import { leadFor, type Launchable } from './lead';

const FURTHEST_DAYS = 366;

export type Planned = Pick<
  Booking,
  'readyBy' | 'startsAt' | 'timeZone' | 'timeOfDay' | 'note' | 'slotAt'
> & {
  days: Weekday[];
  lead: Lead;
};

/** Whether a launch is for later. One that has started takes no notice of a time, so that a request can be repeated. */
export function isBooked(present: Present | undefined, { readyBy, repeat }: Timing): boolean {
  if (present && !isWaiting(present.status)) return false;
  // A series outlives one day's early start.
  if (meansNow(readyBy)) return Boolean((repeat ?? present?.booking?.days)?.length);
  return readyBy !== undefined || Boolean(repeat?.length) || Boolean(present?.booking);
}

export function addsDays(before: Pick<Booking, 'days'>, after: Pick<Planned, 'days'>): boolean {
  return after.days.some((day) => !before.days.includes(day));
}

/** Reads a time, and works out when to start. What is left out stays as it was `before`. */
export async function planFor(
  tx: Tx,
  context: Context,
  launchable: Launchable & { ownerId: string },
  timing: Timing,
  before?: Booking | null,
): Promise<Planned> {
  const now = await databaseNow(tx);
  const timeZone =
    timing.timeZone ??
    before?.timeZone ??
    timeZoneOf(
      await tx.principal.findUniqueOrThrow({
        where: { id: launchable.ownerId },
        select: zoneSelect,
      }),
    );
  const days = timing.repeat ?? ((before?.days ?? []) as Weekday[]);
  const isNow = meansNow(timing.readyBy);
  const { at, timeOfDay, note } = momentOf(
    isNow ? undefined : timing.readyBy,
    timeZone,
    now,
    days,
    before,
  );
  const lead = await leadFor(tx, context, launchable, { readyBy: at, bookedAt: before?.createdAt });
  const readyBy = isNow ? later(now, lead.leastMs) : at;
  const isMoved = Number(readyBy) !== Number(before?.readyBy);
  if (isMoved) refuseIfOutOfReach(readyBy, lead, now, timeZone);

  // Otherwise one yes for one day a week could be moved to every day.
  const isBound = before && days.length > 0 && before.approvedRules.length > 0;
  const slotAt = before && (isNow || isBound || !isMoved) ? before.slotAt : readyBy;
  if (isBound && Math.abs(Number(readyBy) - Number(slotAt)) > DAY * 1000)
    throw invalidField(
      'readyBy',
      'invalid_time',
      'Its yes is for its days, so it can be moved by a day at most. For more, cancel it and book anew.',
    );
  const startsAt = new Date(Math.max(Number(now), Number(readyBy) - lead.fullMs));
  const isOffDay = days.length > 0 && !days.includes(weekdayOf(readyBy, timeZone));
  const remark = isOffDay ? 'This first day is not one of those on which it repeats.' : null;
  return {
    readyBy,
    startsAt,
    slotAt,
    timeZone,
    timeOfDay,
    days,
    note: isNow ? null : isMoved ? (note ?? remark) : note,
    lead,
  };
}

function momentOf(
  typed: string | undefined,
  timeZone: string,
  now: Date,
  days: Weekday[],
  before?: Booking | null,
): Moment {
  if (typed === undefined) {
    if (!before)
      throw invalidField('readyBy', 'required', 'Say by when it is to be ready on those days.');
    if (timeZone === before.timeZone) return { ...before, at: before.readyBy };
  }
  const moment = readMoment(
    typed ?? writeMoment(before?.readyBy ?? now, before?.timeZone ?? timeZone),
    timeZone,
    now,
    days,
  );
  if ('fault' in moment) throw invalidField('readyBy', 'invalid_time', moment.fault);
  return moment;
}

function refuseIfOutOfReach(readyBy: Date, { leastMs }: Lead, now: Date, timeZone: string): void {
  if (readyBy > later(now, FURTHEST_DAYS * DAY * 1000))
    throw invalidField(
      'readyBy',
      'invalid_time',
      `A booking can be at most ${FURTHEST_DAYS} days ahead.`,
    );
  if (readyBy >= later(now, leastMs)) return;
  // With time to type it in.
  const minutes = Math.ceil((Number(now) + leastMs) / (MINUTE * 1000) + 0.5);
  const earliest = writeMoment(new Date(minutes * MINUTE * 1000), timeZone);
  const fact =
    readyBy <= now
      ? 'is in the past'
      : `is too soon, since the launch can take ${roughly(leastMs)}`;
  throw invalidField(
    'readyBy',
    readyBy <= now ? 'time_in_past' : 'time_too_soon',
    `${writeMoment(readyBy, timeZone)} in ${timeZone} ${fact}. The earliest is ${earliest}.`,
    earliest,
  );
}

/** One that repeats must be gone before the next has to start, since they share their name. */
export function checkLease(
  { days, lead }: Pick<Planned, 'days' | 'lead'>,
  seconds: number | null,
): void {
  if (days.length === 0) return;
  const longest =
    Math.floor((shortestGap(days) * DAY - (2 * lead.fullMs) / 1000) / MINUTE) * MINUTE;
  if (seconds !== null && seconds <= longest) return;
  const message = `A booking that repeats must be gone before the next starts, so its lease can be at most ${writeDuration(longest)}.`;
  throw invalidField('ttl', 'invalid_ttl', message);
}
