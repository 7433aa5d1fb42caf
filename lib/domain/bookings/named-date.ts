import { Temporal } from 'temporal-polyfill';
import { readWeekdays, WEEKDAYS } from '@/lib/domain/typed-time';

const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );
const DAY = String.raw`(\d{1,2})(?:st|nd|rd|th|\.)?`;
const MONTH = String.raw`([a-z]{3,})\.?`;
const FORMS = [`${MONTH} ${DAY}`, `${DAY} (?:of )?${MONTH}`].map(
  (form) => new RegExp(String.raw`^(?:([a-z]+)\.? )?${form}(?: (\d{4}))?(?: (.*))?$`),
);
/** A date that has passed is more likely a slip than a booking for so far ahead. */
const MOST_DAYS_INTO_NEXT_YEAR = 183;

/**
 * Reads a date such as `jan 5` or `tue 5th january 2027` from the start of tidied text, if it has
 * one. Throws a RangeError for a day that the month lacks.
 */
export function readNamedDate(
  text: string,
  today: Temporal.PlainDate,
): { date: Temporal.PlainDate; rest: string } | { fault: string } | undefined {
  for (const [index, form] of FORMS.entries()) {
    const [, weekday, first, second, typedYear, rest = ''] = form.exec(text) ?? [];
    const [name, number] = index === 0 ? [first, second] : [second, first];
    const month = MONTHS.findIndex((each) => name !== undefined && each.startsWith(name)) + 1;
    if (month === 0) continue;

    const day = Number(number);
    const rollsOver = !typedYear && (month - today.month || day - today.day) < 0;
    const year = typedYear ? Number(typedYear) : today.year + Number(rollsOver);
    const date = Temporal.PlainDate.from({ year, month, day }, { overflow: 'reject' });
    if (rollsOver && today.until(date).days > MOST_DAYS_INTO_NEXT_YEAR)
      return { fault: `That day has passed in ${today.year}. If you mean ${year}, add the year.` };
    if (
      weekday &&
      weekday !== 'on' &&
      readWeekdays(weekday)?.join() !== WEEKDAYS[date.dayOfWeek - 1]
    )
      return {
        fault: `${date.toString()} is a ${date.toLocaleString('en', { weekday: 'long' })}, so check the date or leave out "${weekday}".`,
      };
    return { date, rest };
  }
  return undefined;
}
