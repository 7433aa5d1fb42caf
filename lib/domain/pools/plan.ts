import { percentile } from '@/lib/domain/collections';
import { MINUTE_MS } from '@/lib/domain/duration';
import { answerAlarm, type Schedule } from '@/lib/domain/sleep/schedule';
import { DAY, secondsIntoDay } from '@/lib/domain/typed-time';

export const MAX_POOL_SIZE = 100;
export const FAILURES_TO_TELL = 3;

export type Departure =
  'claimed' | 'failed' | 'unhealthy' | 'old' | 'outdated' | 'surplus' | 'taken';

export type PoolHours = Schedule & { timeZone: string };

export interface Member {
  id: string;
  key: string;
  createdAt: Date;
  state: 'filling' | 'ready' | 'failed' | 'unhealthy' | 'taken';
}

export interface Wish {
  /** Null while there is nothing that it could launch. */
  key: string | null;
  size: number;
  maxAge: number;
  isOpen: boolean;
  failures: number;
  pausedUntil: Date | null;
}

/** Which members must go, and how many to launch. The members come oldest first. */
export function planPool(pool: Wish, members: Member[], now: Date) {
  const wanted = pool.isOpen && pool.key ? pool.size : 0;
  const leaving = new Map<string, Departure>();
  for (const { id, key, state } of members) {
    if (state !== 'filling' && state !== 'ready') leaving.set(id, state);
    else if (key !== pool.key) leaving.set(id, 'outdated');
  }
  const sound = members.filter(({ id }) => !leaving.has(id));
  const ageOf = ({ createdAt }: Member) => (Number(now) - Number(createdAt)) / 1000;
  const old = sound.filter((member) => member.state === 'ready' && ageOf(member) > pool.maxAge);
  const fresh = sound.filter((member) => !old.includes(member));
  const [ready, filling] = (['ready', 'filling'] as const).map((wanted) =>
    fresh.filter(({ state }) => state === wanted),
  ) as [Member[], Member[]];

  for (const { id } of [...ready.toReversed(), ...filling].slice(wanted))
    leaving.set(id, 'surplus');
  // An old one stands in until its successor is up, though not for ever.
  const standingIn = Math.max(0, wanted - ready.length);
  for (const [index, member] of old.toReversed().entries())
    if (index >= standingIn || ageOf(member) > 2 * pool.maxAge) leaving.set(member.id, 'old');

  const isPaused = pool.pausedUntil !== null && pool.pausedUntil > now;
  // After a failure, one launch shows whether it is over.
  const room = pool.failures > 0 ? 1 - filling.length : Infinity;
  return { leaving, toLaunch: isPaused ? 0 : Math.max(0, Math.min(room, wanted - fresh.length)) };
}

/** A minute after the first failure, and twice as long after each further one, up to an hour. */
export function pauseMs(failures: number): number {
  return Math.min(60, 2 ** (failures - 1)) * MINUTE_MS;
}

/** Hours that end when they begin last the whole day. */
export function secondsOpen(from: string, to: string): number {
  return (secondsIntoDay(to) - secondsIntoDay(from) + DAY) % DAY || DAY;
}

/** It starts to fill early enough to be full when its hours begin. */
export function opening(hours: PoolHours | null, coldMs: number, now: Date) {
  if (!hours) return { isOpen: true, turnsAt: null };
  const { state, wakeAt, sleepAt } = answerAlarm(hours, hours.timeZone, Number(now));
  const fillsAt = wakeAt - 1.5 * coldMs;
  const isOpen = state === 'awake' || fillsAt <= Number(now);
  return { isOpen, turnsAt: new Date(isOpen ? sleepAt : fillsAt) };
}

const FEWEST_TO_SUGGEST = 5;

/** The size that would have served nine launches in ten: each needs one for itself and for all those still being replaced. */
export function suggestedSize(demands: number[], refillMs: number): number | null {
  if (demands.length < FEWEST_TO_SUGGEST) return null;
  const times = demands.toSorted((one, other) => one - other);
  let first = 0;
  const needed = times.map((time, index) => {
    while (time - (times[first] ?? time) > refillMs) first++;
    return index - first + 1;
  });
  return Math.min(MAX_POOL_SIZE, percentile(needed, 0.9) ?? 1);
}
