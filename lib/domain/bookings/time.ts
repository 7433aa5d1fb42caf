import { Temporal } from 'temporal-polyfill';
import {
  readDuration,
  readTimeOfDay,
  readWeekdays,
  WEEKDAYS,
  type Weekday,
} from '@/lib/domain/typed-time';
import { readNamedDate } from './named-date';

/** A moment, and the time on the wall that was asked for. */
export interface Moment {
  at: Date;
  timeOfDay: string;
  /** How a time that the clocks skip or repeat was settled. */
  note: string | null;
}

const RULE = 'Give a time such as 2027-01-04 09:00, Jan 5 9am, tomorrow 9am, mon 14:30 or in 2h.';
/** As in `9am tomorrow`. */
const CLOCK_FIRST = /^(\d{1,2}(?::\d\d)? ?[ap]m|\d{1,2}:\d\d) (?![ap]\.?m)(?:on )?(.{3,})$/;

export function meansNow(text: string | undefined): boolean {
  return text?.trim().toLowerCase() === 'now';
}

const zoned = (at: Date, timeZone: string) =>
  Temporal.Instant.fromEpochMilliseconds(Number(at)).toZonedDateTimeISO(timeZone);
const clockOf = (time: Temporal.ZonedDateTime) =>
  time.toPlainTime().toString({ smallestUnit: 'minute' });

/** Where the clocks leave a doubt it takes the earlier reading, with which nobody is kept waiting. */
function momentOn(date: Temporal.PlainDate, timeOfDay: string, timeZone: string): Moment {
  const wall = date.toPlainDateTime(timeOfDay);
  const [first, last] = (['earlier', 'later'] as const).map((disambiguation) =>
    wall.toZonedDateTime(timeZone, { disambiguation }),
  ) as [Temporal.ZonedDateTime, Temporal.ZonedDateTime];
  const subject = `${timeOfDay} on ${date.toString()} in ${timeZone}`;
  const note = first.equals(last)
    ? null
    : clockOf(first) === timeOfDay
      ? `${subject} occurs twice, as the clocks go back. The first is taken, at UTC${first.offset}.`
      : `${subject} does not exist, as the clocks go forward. It is taken as ${clockOf(first)}, before they do.`;
  return { at: new Date(first.epochMilliseconds), timeOfDay, note };
}

export function weekdayOf(at: Date, timeZone: string): Weekday {
  return WEEKDAYS[zoned(at, timeZone).dayOfWeek - 1] as Weekday;
}

/** The first after `after` that falls on one of these days. */
export function nextMoment(
  timeOfDay: string,
  days: readonly string[],
  timeZone: string,
  after: Date,
): Moment {
  for (let date = zoned(after, timeZone).toPlainDate(); ; date = date.add({ days: 1 })) {
    if (!days.includes(WEEKDAYS[date.dayOfWeek - 1] ?? '')) continue;
    const moment = momentOn(date, timeOfDay, timeZone);
    if (moment.at > after) return moment;
  }
}

/** A time as someone typed it, or why it will not do. One without a day is the next on one of `days`. */
export function readMoment(
  typed: string,
  timeZone: string,
  now: Date,
  days: Weekday[] = [],
): Moment | { fault: string } {
  const text = typed
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/\bnoon\b/, '12:00')
    .replace(/,|\bat\b/g, ' ')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(CLOCK_FIRST, '$2 $1');
  const exactly = (at: Date) => ({ at, timeOfDay: clockOf(zoned(at, timeZone)), note: null });
  const ahead = text.startsWith('in ') && readDuration(text.slice(3));
  if (ahead)
    return ahead < 2 ** 31 ? exactly(new Date(Number(now) + ahead * 1000)) : { fault: RULE };
  if (/^\d{1,2}[/.]\d{1,2}[/.]\d/.test(text))
    return {
      fault: `That date could be read with its day or its month first, so put the year first. ${RULE}`,
    };
  try {
    if (/^\d{4}-.*\d ?(z|[+-]\d\d(:?\d\d)?)$/.test(text) && text.includes(':'))
      return exactly(
        new Date(Temporal.Instant.from(text.replace(/ (?=[z+-])/, '')).epochMilliseconds),
      );
    const today = zoned(now, timeZone).toPlainDate();
    const dated = readNamedDate(text, today);
    if (dated && 'fault' in dated) return dated;
    const plain = dated ? `${dated.date.toString()} ${dated.rest}` : text;
    const [, day = '', clock = ''] =
      /^(\d{4}-\d\d-\d\d|[a-z]+(?= |$))?[t ]?(.*)$/.exec(plain) ?? [];
    if (day === 'next')
      return {
        fault: `"Next" can mean this week or the one after, so leave it out or give the date. ${RULE}`,
      };
    const timeOfDay = readTimeOfDay(clock.replace(/^(\d\d:\d\d):00(\.0+)?$/, '$1'));
    if (!timeOfDay)
      return {
        fault: /^\d{1,2}$/.test(clock)
          ? `An hour needs its am or pm, or its minutes. ${RULE}`
          : RULE,
      };
    const offset = ['today', 'tomorrow'].indexOf(day);
    if (offset >= 0) return momentOn(today.add({ days: offset }), timeOfDay, timeZone);
    if (/^\d/.test(day)) return momentOn(Temporal.PlainDate.from(day), timeOfDay, timeZone);
    const named = day ? readWeekdays(day) : days.length > 0 ? days : WEEKDAYS;
    return named ? nextMoment(timeOfDay, named, timeZone, now) : { fault: RULE };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { fault: `There is no such date or time. ${RULE}` };
  }
}

/** As `readMoment` reads it, and a field for a date and time shows it. */
export function writeMoment(at: Date, timeZone: string, between = ' '): string {
  return zoned(at, timeZone)
    .toPlainDateTime()
    .toString({ smallestUnit: 'minute' })
    .replace('T', between);
}

/** The fewest days from one of these to the next. */
export function shortestGap(days: readonly Weekday[]): number {
  const numbers = days.map((day) => WEEKDAYS.indexOf(day));
  return Math.min(
    ...numbers.map((number, index) => (numbers[index + 1] ?? (numbers[0] ?? 0) + 7) - number),
  );
}
