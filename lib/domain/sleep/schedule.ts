import type { Temporal } from 'temporal-polyfill';
import { WEEKDAYS, type Weekday } from '@/lib/domain/typed-time';
import { zoned } from '@/lib/domain/zoned';

export type Schedule = {
  days: Weekday[];
  /** A time of day, such as `09:00`. */
  wakeAt: string;
  /** By the clock on the wall, so that a run ends at the same hour when the clocks change. */
  awakeSeconds: number;
};

/** A schedule's next two moves, in milliseconds. */
export interface Alarms {
  wakeAt: number;
  sleepAt: number;
}

/** The run that `now` is in, if any, and the next one to begin. */
function runsAround({ days, wakeAt, awakeSeconds }: Schedule, timeZone: string, now: number) {
  const today = zoned(now, timeZone).toPlainDate();
  // A time that the clocks skip becomes the one after, and one that they repeat the first.
  const instant = (time: Temporal.PlainDateTime) =>
    time.toZonedDateTime(timeZone).epochMilliseconds;
  const runs = Array.from({ length: 24 }, (_, index) => today.add({ days: index - 7 }))
    .filter(({ dayOfWeek }) => days.some((day) => WEEKDAYS.indexOf(day) + 1 === dayOfWeek))
    .map((date) => date.toPlainDateTime(wakeAt))
    .map((start) => ({ from: instant(start), to: instant(start.add({ seconds: awakeSeconds })) }));
  // Runs of a whole day follow each other without a sleep.
  for (const run of runs.toReversed())
    run.to = runs.find(({ from }) => from === run.to)?.to ?? run.to;
  const current = runs.findLast(({ from, to }) => from <= now && now < to);
  const next = runs.find(({ from }) => from > (current?.to ?? now));
  if (!next) throw new RangeError('A schedule needs a time awake and a time asleep.');
  return { current, next };
}

/** For an environment that is awake from `now`. Outside its hours, it gets one run's length. */
export function alarmsFrom(schedule: Schedule, timeZone: string, now: number): Alarms {
  const { current, next } = runsAround(schedule, timeZone, now);
  return { wakeAt: next.from, sleepAt: current?.to ?? now + schedule.awakeSeconds * 1000 };
}

/**
 * What a schedule wants once an alarm has rung, however late. A scheduled start sets the time to
 * sleep anew even if the environment is awake, or a late start by hand would end in working hours.
 */
export function answerAlarm(
  schedule: Schedule,
  timeZone: string,
  now: number,
): Alarms & { state: 'awake' | 'asleep' } {
  const { current, next } = runsAround(schedule, timeZone, now);
  return { state: current ? 'awake' : 'asleep', wakeAt: next.from, sleepAt: (current ?? next).to };
}
