import { zoned } from '@/lib/domain/zoned';

/** A time that the clocks skip becomes the one after, and one that they repeat the first. */
export function nextNight(timeOfDay: string, timeZone: string, now: Date): Date {
  const today = zoned(now, timeZone).toPlainDate();
  const times = [0, 1, 2].map(
    (days) =>
      today.add({ days }).toPlainDateTime(timeOfDay).toZonedDateTime(timeZone).epochMilliseconds,
  );
  return new Date(Math.min(...times.filter((time) => time > Number(now))));
}
