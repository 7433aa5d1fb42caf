import type { Booking } from '@/lib/contracts/bookings';
import { localTime } from '@/lib/domain/notices/wording';
import { WEEKDAYS, type Weekday } from '@/lib/domain/typed-time';

export const WORKING_DAYS = WEEKDAYS.slice(0, 5);

export function ownTimeZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

export function daysLabel(days: readonly Weekday[]): string {
  if (days.length === WEEKDAYS.length) return 'Every day';
  if (days.join() === WORKING_DAYS.join()) return 'Weekdays';
  return days.map((day) => day.charAt(0).toUpperCase() + day.slice(1)).join(', ');
}

/** Says when a series goes on. */
export function repeatSentence(booking: Booking): string | undefined {
  const { repeat, nextReadyBy } = booking;
  return nextReadyBy
    ? `Repeats: ${daysLabel(repeat)}. The next is for ${bookedTime(nextReadyBy, booking)}.`
    : undefined;
}

/** In the zone that it was booked in, which the text names. */
export function bookedTime(time: string, { timeZone }: Pick<Booking, 'timeZone'>): string {
  return localTime(new Date(time), timeZone);
}
