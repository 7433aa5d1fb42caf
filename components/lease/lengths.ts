import type { Environment } from '@/lib/contracts/environments';
import type { LeaseLimits } from '@/lib/domain/lease/limits';
import { DAY, HOUR, writeDuration } from '@/lib/domain/typed-time';

type Lease = Environment['lease'];

const COMMON = [HOUR, 4 * HOUR, 8 * HOUR, DAY, 3 * DAY, 7 * DAY];

/** The lengths that one click offers: the common ones that are allowed, the default and the maximum. */
export function offeredLengths(limits: LeaseLimits): string[] {
  const lengths = new Set([
    ...COMMON.filter((seconds) => seconds < limits.max),
    limits.default,
    limits.max,
  ]);
  return [...lengths].sort((a, b) => a - b).map(writeDuration);
}

export function secondsLeft({ endsAt }: Lease, now: number): number {
  return endsAt ? Math.max(0, Math.round((Date.parse(endsAt) - now) / 1000)) : 0;
}

/** What is left and one default lease more, as far as the maximum allows. */
export function extensionOf(lease: Lease, now: number): { ttl: string; label: string } {
  const seconds = secondsLeft(lease, now) + lease.defaultSeconds;
  const max = writeDuration(lease.maxSeconds);
  return seconds > lease.maxSeconds
    ? { ttl: max, label: `Extend to the most, ${max}` }
    : { ttl: writeDuration(seconds), label: `Extend by ${writeDuration(lease.defaultSeconds)}` };
}

export function isEndingSoon({ expiresAt, lease }: Environment, now: number): boolean {
  const soonSeconds = Math.min(HOUR, lease.defaultSeconds / 2);
  return expiresAt !== null && (lease.overdue || Date.parse(expiresAt) - now < soonSeconds * 1000);
}

/** Follows the range of a lease in its hint. */
export function guardedNote(guarded: number | null | undefined, max: number): string {
  return guarded && guarded < max ? ` A guardrail applies past ${writeDuration(guarded)}.` : '';
}
