import type { Part, Pricing } from './price';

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
export function hasNoFigure(estimate: { hourly: number; unpriced: number; usagePriced: number }) {
  return estimate.hourly === 0 && estimate.unpriced + estimate.usagePriced > 0;
}

/** Such as `2 unpriced resources and usage`. Empty where the sum is all. */
export function beyondTheSum({ unpriced, usagePriced }: { unpriced: number; usagePriced: number }) {
  const resources = `${unpriced} unpriced ${unpriced === 1 ? 'resource' : 'resources'}`;
  return [unpriced > 0 && resources, usagePriced > 0 && 'usage'].filter(Boolean).join(' and ');
}
