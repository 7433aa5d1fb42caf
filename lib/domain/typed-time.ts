import { sumBy } from './collections';

export const MINUTE = 60;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS: [name: RegExp, seconds: number][] = [
  [/^s(ec(ond)?s?)?$/, 1],
  [/^m(in(ute)?s?)?$/, MINUTE],
  [/^h(rs?|ours?)?$/, HOUR],
  [/^d(ays?)?$/, DAY],
  [/^w(ks?|eeks?)?$/, 7 * DAY],
];

/** A comma before three digits may group thousands, so it is not taken for a decimal one. */
const AMOUNT = /(\d*\.\d+|\d+(?:,\d\d?)?|an? ) ?([a-z]+)\.?(?:,? (?:and )?|,)?/gy;

function tidied(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
}

/** Nobody means `90M` as months, but many would `3M`. */
export function mayMeanMonths(text: string): boolean {
  return /^\s*(\d|1[0-2])\s*M\s*$/.test(text.normalize('NFKC'));
}

export const MONTHS_OR_MINUTES =
  'A capital M could be months or minutes, so write m or count in days';

/** The seconds in `8h`, `8 hours`, `1d 12h`, `1h30` or `1.5h`. A bare number has no unit, and is none. */
export function readDuration(text: string): number | undefined {
  if (mayMeanMonths(text)) return undefined;
  const typed = tidied(text).replace(/(\dh[0-5]\d)$/, '$1m');
  const amounts = [...typed.matchAll(AMOUNT)];
  if (!typed || amounts.map(([whole]) => whole).join('') !== typed) return undefined;
  const seconds = sumBy(amounts, ([, amount = '', unit = '']) => {
    const count = amount.startsWith('a') ? 1 : Number(amount.replace(',', '.'));
    return count * (UNITS.find(([name]) => name.test(unit))?.[1] ?? NaN);
  });
  return Number.isFinite(seconds) ? Math.round(seconds) : undefined;
}

/** The exact inverse of `readDuration`, such as `1d 12h`. */
export function writeDuration(seconds: number): string {
  const counts = {
    d: Math.floor(seconds / DAY),
    h: Math.floor((seconds % DAY) / HOUR),
    m: Math.floor((seconds % HOUR) / MINUTE),
    s: seconds % MINUTE,
  };
  const parts = Object.entries(counts).flatMap(([unit, count]) => (count ? count + unit : []));
  return parts.join(' ') || '0s';
}

const TIME_OF_DAY = /^(\d\d?)(?:[:.h](\d\d)(?::00)?|(h))? ?(?:([ap])\.? ?m\.?)?$/;

/** `09:00` for `9:00`, `9am` or `9h`. A bare `9` could be either of two, and is none. */
export function readTimeOfDay(text: string): string | undefined {
  const typed = tidied(text).replace('noon', '12:00').replace('midnight', '0:00');
  const [, hours, minutes, unit, half] = TIME_OF_DAY.exec(typed) ?? [];
  if (!(minutes ?? unit ?? half) || Number(minutes ?? 0) > 59) return undefined;
  const given = Number(hours);
  const isValid = half ? given >= 1 && given <= 12 : given < 24 || typed === '24:00';
  const hour = half ? (given % 12) + (half === 'p' ? 12 : 0) : given % 24;
  return isValid ? `${String(hour).padStart(2, '0')}:${minutes ?? '00'}` : undefined;
}

export function secondsIntoDay(timeOfDay: string): number {
  const [hours = 0, minutes = 0] = timeOfDay.split(':').map(Number);
  return hours * HOUR + minutes * MINUTE;
}

export function timeOfDayAt(seconds: number): string {
  return new Date(seconds * 1000).toISOString().slice(11, 16);
}

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;
export type Weekday = (typeof WEEKDAYS)[number];

const DAY_NAMES = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');

/** The days in `mon-fri`, `Sat, Sun`, `weekdays` or `daily`, from Monday on. */
export function readWeekdays(text: string): Weekday[] | undefined {
  const ranges = tidied(text)
    .replace(/weekdays?/, 'mon-fri')
    .replace(/weekends?/, 'sat-sun')
    .replace(/daily|every ?day/, 'mon-sun')
    .replace(/ ?[-–—] ?| to /g, '-')
    .split(/ and |[ ,;]+/)
    .filter(Boolean)
    .map((range) =>
      range
        .split('-')
        .map((name) => DAY_NAMES.findIndex((day) => name.length > 1 && day.startsWith(name))),
    );
  if (ranges.length === 0 || ranges.some((ends) => ends.length > 2 || ends.includes(-1)))
    return undefined;
  const daysFrom = (first: number, day: number) => (day - first + 7) % 7;
  return WEEKDAYS.filter((_, day) =>
    ranges.some(([first = 0, last = first]) => daysFrom(first, day) <= daysFrom(first, last)),
  );
}

/** The name under which this runtime knows a time zone, such as `Europe/Berlin`. */
export function readTimeZone(text: string): string | undefined {
  // `EST` and its like stand for zones without daylight saving, which is seldom what is meant.
  if (!/\/|^\s*(UTC|GMT)\s*$/i.test(text)) return undefined;
  try {
    const timeZone = text.trim().replaceAll(' ', '_');
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}
