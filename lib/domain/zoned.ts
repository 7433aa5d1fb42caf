import { Temporal } from 'temporal-polyfill';

/** A moment as the clocks of a time zone show it. */
export function zoned(at: Date | number, timeZone: string): Temporal.ZonedDateTime {
  return Temporal.Instant.fromEpochMilliseconds(Number(at)).toZonedDateTimeISO(timeZone);
}
