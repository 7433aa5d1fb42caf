import { Temporal } from 'temporal-polyfill';
import { readDuration } from '../typed-time';

export const MOMENT_RULE =
  'Give a day such as 2026-03-10, a time such as 2026-03-10T14:00, or how long ago, such as 7d.';

const DATED = /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ t](\d\d?:\d\d[\d:.]*) ?(z|utc|[+-][\d:]+)?)?$/i;

/** One end of a range. A day lies wholly within it, so as `until` it stands for the next midnight. */
export function readMoment(
  text: string,
  end: 'since' | 'until',
  { now, timeZone }: { now: Date; timeZone: string },
): Date | undefined {
  const typed = text.trim();
  const seconds = readDuration(typed.replace(/ ago$/i, ''));
  if (seconds !== undefined) return new Date(Math.max(0, Number(now) - seconds * 1000));

  const [, year, month = '', day = '', time, offset] = DATED.exec(typed) ?? [];
  if (!year) return undefined;
  const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  const local = time ? `${date}T${time.replace(/^\d:/, '0$&')}` : date;
  try {
    const moment = offset
      ? Temporal.Instant.from(local + offset.replace(/utc/i, 'Z'))
      : Temporal.PlainDateTime.from(local)
          .add({ days: !time && end === 'until' ? 1 : 0 })
          .toZonedDateTime(timeZone);
    const read = new Date(moment.epochMilliseconds);
    return read.getUTCFullYear() >= 1970 && read.getUTCFullYear() <= 9999 ? read : undefined;
  } catch {
    return undefined;
  }
}
