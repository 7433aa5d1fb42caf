import { DAY_MS } from '@/lib/domain/duration';

export const GROUPINGS = ['team', 'owner', 'blueprint', 'tag', 'target', 'environment'] as const;
export type Grouping = (typeof GROUPINGS)[number];

export const MAX_REPORT_DAYS = 366;

export function dayOf(time: Date): string {
  return time.toISOString().slice(0, 10);
}

/** The start of a calendar month in UTC, counted from that of `time`. */
export function monthStart(time: Date, months = 0): Date {
  return new Date(Date.UTC(time.getUTCFullYear(), time.getUTCMonth() + months));
}

export function lastDayOfMonth(time: Date): string {
  return dayOf(new Date(Number(monthStart(time, 1)) - DAY_MS));
}

/** Both ends included. */
export function daysFrom(first: string, last: string): string[] {
  const start = Date.parse(first);
  const length = (Date.parse(last) - start) / DAY_MS + 1;
  return Array.from({ length }, (_, index) => dayOf(new Date(start + index * DAY_MS)));
}

interface Grouped {
  by: Grouping;
  tag: string | null;
}

export function groupingLabel({ by, tag }: Grouped): string {
  return by !== 'tag' ? by : tag === null ? 'blueprint tag' : `tag ${tag}`;
}

/** Whether one environment can belong to several groups. */
export function isSplit({ by, tag }: Grouped): boolean {
  return by === 'team' || (by === 'tag' && tag === null);
}

export function howItIsSplit({ by, tag }: Grouped): string | undefined {
  if (by === 'team')
    return "Spend goes to the teams that its owner was in at the time, in equal shares, so that the rows add up. A team's budget counts it in full.";
  if (by !== 'tag') return undefined;
  return tag === null
    ? 'A blueprint with several tags gives each an equal share, so that the rows add up.'
    : "Each resource's spend goes to the value that its template gives this tag.";
}

/** What stands for a row's figure where nothing of it is priced. */
export function withoutFigure({ unpriced }: { unpriced: number }): string {
  return unpriced > 0 ? 'Unpriced' : 'Nothing hourly';
}
