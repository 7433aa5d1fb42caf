import type { SpendReport } from '@/lib/contracts/spend';

/** The last is for all the rest. Neighbours differ in lightness or pattern, and not only in hue. */
const FILLS = [
  'bg-action',
  'bg-rollback',
  'bg-success',
  'bg-action striped',
  'bg-rollback striped',
  'bg-muted/50',
];

export function fillOf(place: number): string | undefined {
  return FILLS[Math.min(place, FILLS.length - 1)];
}

/** What each of a day's parts stands for. */
export function seriesOf({ rows, days }: SpendReport): string[] {
  const count = days[0]?.parts.length ?? 0;
  return rows
    .slice(0, count)
    .map(({ label }, place) =>
      place === count - 1 && rows.length > count ? `${rows.length - place} others` : label,
    );
}
