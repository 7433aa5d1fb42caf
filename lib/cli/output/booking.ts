import { bookedTime, daysLabel } from '@/lib/client/bookings';
import type { Environment } from '@/lib/contracts/environments';
import { isWaiting } from '@/lib/domain/lifecycle/status';
import { writeDuration } from '@/lib/domain/typed-time';
import { targetLabel } from './environment';
import { color } from './print';
import { fromNow } from './time';

export function bookingLines(environment: Environment): string[] {
  const { name, status, booking } = environment;
  if (!booking || status === 'deleted') return [];
  const { readyBy, startsAt, leaseSeconds, repeat, note, risk } = booking;
  const lease = leaseSeconds === null ? 'with no expiry' : `for ${writeDuration(leaseSeconds)}`;
  const isDue = Date.parse(startsAt) <= Date.now();
  return [
    `${name} is booked on ${targetLabel(environment)} from ${bookedTime(readyBy, booking)}, ${lease}.`,
    isWaiting(status) && `Its launch starts ${isDue ? 'now' : fromNow(startsAt)}.`,
    repeat.length > 0 && `Repeats: ${daysLabel(repeat)}.`,
    note && color.yellow(note),
    risk && color.yellow(`It may be late. ${risk}`),
  ].filter((line) => typeof line === 'string');
}
