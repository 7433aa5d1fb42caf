import { localTime, type Wording } from '@/lib/domain/notices/wording';

export function lateNotice(
  { id, name }: { id: string; name: string },
  { readyBy, timeZone }: { readyBy: Date; timeZone: string },
  risk: string,
  isLost: boolean,
): Wording {
  return {
    kind: 'late',
    title: `${name} ${isLost ? 'will' : 'may'} not be ready by ${localTime(readyBy, timeZone)}`,
    text: risk,
    path: `/environments/${id}`,
  };
}

/** Of the days of a series that went by before its next could be booked. */
export function skippedNotice(
  { id, name }: { id: string; name: string },
  { first, last, next, timeZone }: { first: Date; last: Date; next: Date; timeZone: string },
): Wording {
  const more = last > first ? ` So were its days up to ${localTime(last, timeZone)}.` : '';
  return {
    kind: 'late',
    title: `${name} was not launched for ${localTime(first, timeZone)}`,
    text: `That day was skipped, since the one before it had not been cleared away by then.${more} The next is for ${localTime(next, timeZone)}.`,
    path: `/environments/${id}`,
  };
}

export function afterSecondAttempt(failure: Wording): Wording {
  const remark = 'It was booked, and has been tried twice. It is not tried again by itself.';
  return { ...failure, text: [failure.text, remark].filter(Boolean).join('\n') };
}
