import type { Temporal } from 'temporal-polyfill';
import { DAY, HOUR, MINUTE } from '@/lib/domain/typed-time';
import { zoned } from '@/lib/domain/zoned';

/** Whoever sets a shorter lease needs no reminder of it. */
const OWN_WARNING_MS = 5 * MINUTE * 1000;
const WORK = { startsAt: 9, endsAt: 17, lastCallAt: 16, lastDay: 5 };

/** How long before its deadline a lease of this length gets its last warning. */
export function noticeMs(lengthMs: number): number {
  return lengthMs < OWN_WARNING_MS ? lengthMs : Math.min(HOUR * 1000, lengthMs / 8);
}

/** When to warn of a deadline that is set `now`, earliest first. Times are in milliseconds. */
export function warningTimes(now: number, deadline: number, timeZone: string): number[] {
  const lengthMs = deadline - now;
  if (lengthMs < OWN_WARNING_MS) return [];
  const last = deadline - noticeMs(lengthMs);
  const times = [deadline - Math.min(DAY * 1000, lengthMs / 2), last];
  const atWork = callAtWork(now, last, deadline, timeZone);
  return [...new Set([...times, ...atWork].map(Math.round))].sort((a, b) => a - b);
}

/** For a deadline that the owner would sleep through: the end of their last working day before it. */
function callAtWork(now: number, lastWarning: number, deadline: number, timeZone: string) {
  const local = (time: number) => zoned(Math.round(time), timeZone);
  if (isAtWork(local(lastWarning))) return [];

  let call = local(deadline).withPlainTime({ hour: WORK.lastCallAt });
  while (call.epochMilliseconds >= deadline || !isAtWork(call)) call = call.subtract({ days: 1 });
  if (call.epochMilliseconds > now) return [call.epochMilliseconds];
  return isAtWork(local(now)) && !isAtWork(local(deadline)) ? [now] : [];
}

function isAtWork({ dayOfWeek, hour }: Temporal.ZonedDateTime): boolean {
  return dayOfWeek <= WORK.lastDay && hour >= WORK.startsAt && hour < WORK.endsAt;
}

/** Whether a warning that was meant to come `leadMs` ahead leaves too little time to act on it. */
export function isTooLate(warnedAt: number, deadline: number, leadMs: number): boolean {
  return deadline - warnedAt < leadMs / 2;
}
