import { timeUntil } from '@/lib/domain/duration';

const UNITS: [unit: Intl.RelativeTimeFormatUnit, seconds: number][] = [
  ['year', 365 * 86_400],
  ['month', 30 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
];
const relative = new Intl.RelativeTimeFormat('en');

export function relativeTime(at: string, now: number): string {
  const seconds = (Date.parse(at) - now) / 1000;
  const unit = UNITS.find(([, length]) => Math.abs(seconds) >= length);
  return unit ? relative.format(Math.trunc(seconds / unit[1]), unit[0]) : 'just now';
}

export function timeLeft(at: string, now: number): string {
  const leftMs = Date.parse(at) - now;
  return leftMs > 0 ? `in ${timeUntil(leftMs)}` : relativeTime(at, now);
}

/** In the reader's own zone and language, so only the browser can write it. */
export function exactTime(at: string): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'long' });
}

/** Takes days of the calendar, such as `2026-03-31`, which are in no time zone. */
export function dayLabel(day: string, year?: 'numeric'): string {
  return new Date(day).toLocaleDateString('en-GB', {
    day: 'numeric',
    month: 'short',
    year,
    timeZone: 'UTC',
  });
}

export function periodLabel({ from, to }: { from: string; to: string }): string {
  return `${dayLabel(from, 'numeric')} to ${dayLabel(to, 'numeric')}`;
}
