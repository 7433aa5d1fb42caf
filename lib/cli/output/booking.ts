import { bookedTime, daysLabel, repeatSentence } from '@/lib/client/bookings';
import type { Environment } from '@/lib/contracts/environments';
import { isWaiting } from '@/lib/domain/lifecycle/status';
import { writeDuration } from '@/lib/domain/typed-time';
import { targetLabel } from './environment';
import { color } from './print';
import { fromNow } from './time';

export function bookingLines(environment: Environment): string[] {
  const { name, status, booking } = environment;
  if (!booking || status === 'deleted') return [];
  const { readyBy, startsAt, leaseSeconds, note, risk } = booking;
  const lease = leaseSeconds === null ? 'with no expiry' : `for ${writeDuration(leaseSeconds)}`;
  const isDue = Date.parse(startsAt) <= Date.now();
  return [
    `${name} is booked on ${targetLabel(environment)} from ${bookedTime(readyBy, booking)}, ${lease}.`,
    isWaiting(status) && `Its launch starts ${isDue ? 'now' : fromNow(startsAt)}.`,
    repeatSentence(booking),
    booking.attempts > 1 && !booking.readyAt && `It has been launched ${booking.attempts} times.`,
    note && color.yellow(note),
    risk && color.yellow(`It may be late. ${risk}`),
  ].filter((line) => typeof line === 'string');
}

/** What a teardown does to a series. */
export function seriesLines({ name, status, booking }: Environment): string[] {
  if (!booking?.nextReadyBy) return [];
  return isWaiting(status)
    ? [`This ends its booking for all days (${daysLabel(booking.repeat)}).`]
    : [
        `It is launched again for ${bookedTime(booking.nextReadyBy, booking)}. To end that, run: stacklease booking cancel ${name}`,
      ];
}
