interface Standing {
  /** Where the environment's own lease ends. Null is never, here and below. */
  ownEnd: number | null;
  isProtected: boolean;
  /** The deadlines of the environments that import its exports. */
  importers: (number | null)[];
}

/** The deadline that is shown and enforced. */
export function deadlineOf({ ownEnd, isProtected, importers }: Standing): number | null {
  const ends = [ownEnd, ...importers];
  return isProtected || !ends.every((end) => end !== null) ? null : Math.max(...ends);
}

/** A deadline that comes closer by itself, as when a protection is lifted, still leaves its notice. */
export function withNotice(deadline: number, shown: number | null, now: number, noticeMs: number) {
  return Math.max(deadline, Math.min(shown ?? Infinity, now + noticeMs));
}

/** Deadlines this close together count as falling due at once. */
export const BRAKE_WINDOW_MS = 10_000;
export const FEWEST_TO_BRAKE = 20;

/** Whether so many expiries at once more likely come of a fault, such as a wrong clock. */
export function isImplausible(due: number, live: number): boolean {
  return due >= Math.max(FEWEST_TO_BRAKE, live / 4);
}

export const HOLD_REASONS = ['restore', 'brake', 'admin'] as const;
export type HoldReason = (typeof HOLD_REASONS)[number];

export const HOLD_EXPLANATIONS: Record<HoldReason, string> = {
  restore:
    'The database has been restored or copied, so it may lack the latest extensions and launches.',
  brake: 'Implausibly many environments fell due at once.',
  admin: 'An admin has put it on hold.',
};

/** Whether a lease of `seconds` from now ends later than the one that there is. */
export function isLonger(
  seconds: number | null,
  lease: { leaseEndsAt: Date | null; noticeMs: number },
  now: Date,
): boolean {
  if (!lease.leaseEndsAt) return hasRunOut(lease);
  return seconds === null || Number(now) + seconds * 1000 > Number(lease.leaseEndsAt);
}

/** A failed teardown ends a lease that has run out, and that must not pass for "no expiry". */
export function hasRunOut({
  leaseEndsAt,
  noticeMs,
}: {
  leaseEndsAt: Date | null;
  noticeMs: number;
}): boolean {
  return !leaseEndsAt && noticeMs > 0;
}
