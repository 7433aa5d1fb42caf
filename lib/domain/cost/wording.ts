import { counted } from '@/lib/domain/words';
import { changeInDollars, fineDollars, rounded } from './dollars';
import type { Part, Pricing } from './price';

type Total = { hourly: number; unpriced: number; usagePriced: number };
type Refreshed = { region: string; notListed: string[] } & Record<
  'read' | 'added' | 'changed' | 'keptEdits',
  number
>;
type Figure = { pricing: Pricing; hourly: number | null };

export const PRICING_LABELS: Record<Exclude<Pricing, 'priced'>, string> = {
  unpriced: 'Unpriced',
  usage: 'By usage',
  free: 'Free',
};

export const WHAT_IS_LEFT_OUT =
  'An estimate at on-demand list prices, without usage, data transfer, discounts or tax.';

export function remarksOn({ note, standIn }: Pick<Part, 'note' | 'standIn'>): string {
  return [note, standIn].filter(Boolean).join('. ');
}

/** Whether a sum would only pass off what is not known as nothing. */
export function hasNoFigure(estimate: Total) {
  return estimate.hourly === 0 && estimate.unpriced + estimate.usagePriced > 0;
}

/** Such as `2 unpriced resources and usage`. Empty where the sum is all. */
export function beyondTheSum({ unpriced, usagePriced }: { unpriced: number; usagePriced: number }) {
  const resources = counted(unpriced, 'unpriced resource');
  return [unpriced > 0 && resources, usagePriced > 0 && 'usage'].filter(Boolean).join(' and ');
}

/** A price per hour, or why there is none. Null is a resource that is not there. */
export function figureLabel(figure: Figure | null): string {
  if (!figure) return 'None';
  const { pricing, hourly } = figure;
  if (pricing === 'priced') return fineDollars(hourly ?? 0);
  return pricing === 'unpriced' && hourly
    ? `${fineDollars(hourly)} + unpriced`
    : PRICING_LABELS[pricing];
}

/** Such as `$0.0234 an hour, plus usage`. `overTime` says what that comes to in a longer time. */
export function totalLabel(total: Total, overTime?: string): string {
  const beyond = beyondTheSum(total);
  if (hasNoFigure(total)) return `${beyond} only`;
  return [`${fineDollars(total.hourly)} an hour`, overTime, beyond && `plus ${beyond}`]
    .filter(Boolean)
    .join(', ');
}

export function changeSentence({ before, after }: { before: Total | null; after: Total }): string {
  if (!before) return `Estimated: ${totalLabel(after)}.`;
  const change = rounded(after.hourly - before.hourly);
  if (change !== 0) return `${changeInDollars(change)} an hour, to ${totalLabel(after)}.`;
  const isSure = before.unpriced + after.unpriced === 0;
  return `No change${isSure ? '' : ' in what is priced'}: ${totalLabel(after)}.`;
}

export function refreshSentence(refreshed: Refreshed): string {
  const { read, region, added, changed, keptEdits, notListed } = refreshed;
  return [
    `Read ${read} rates for ${region}: ${added} new, ${changed} changed.`,
    keptEdits > 0 && `Edited rates that stay in force: ${keptEdits}.`,
    notListed.length > 0 && `AWS listed nothing for ${notListed.join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
