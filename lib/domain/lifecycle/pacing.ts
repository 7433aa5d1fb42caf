const WATCHED_INTERVAL_MS = 400;
const UNWATCHED_INTERVAL_MS = 1000;
const CROWDED_INTERVAL_MS = 25_000;
const LONGEST_INTERVAL_MS = 60_000;
const LONGEST_BACKOFF_MS = 10_000;

export interface Load {
  busyStacks: number;
  readsPerSecond: number;
}

/** With this many busy stacks, one list of those in progress is cheaper than a read of each. */
function isCrowded({ busyStacks, readsPerSecond }: Load): boolean {
  return busyStacks > Math.max(readsPerSecond, 3);
}

/**
 * How long a stack's next read can wait. In a crowd the list tells which stacks have finished,
 * so unwatched ones are read only often enough to keep their progress moving.
 */
export function readIntervalMs(load: Load, watched: boolean): number {
  if (watched) return WATCHED_INTERVAL_MS;
  if (!isCrowded(load)) return UNWATCHED_INTERVAL_MS;
  const halfTheBudgetMs = (load.busyStacks / load.readsPerSecond) * 2000;
  return Math.min(Math.max(halfTheBudgetMs, CROWDED_INTERVAL_MS), LONGEST_INTERVAL_MS);
}

/** A crowd can dissolve while reads are put off, and only the list would tell of those stacks' ends. */
export function needsList(load: Load & { furthestInMs: number | null }): boolean {
  return isCrowded(load) || (load.furthestInMs ?? 0) > 2 * UNWATCHED_INTERVAL_MS;
}

/** How often a crowd is listed: promptly, but with no more than a quarter of the budget. */
export function surveyIntervalMs({ readsPerSecond }: Load): number {
  return Math.max(1500, 4000 / readsPerSecond);
}

/** Doubles with each failure. `random`, from 0 to 1, keeps callers from retrying in step. */
export function backoffMs(failures: number, random: number): number {
  return Math.round(Math.min(250 * 2 ** failures, LONGEST_BACKOFF_MS) * (0.5 + random / 2));
}
