import type { Bill, BillItem, Charge } from './bill';
import { rounded, sumOf } from './dollars';
import { candidatesFor, hourlyPriceOf, unitOf, type Rate } from './rates';

export const PRICINGS = ['priced', 'unpriced', 'usage', 'free'] as const;
export type Pricing = (typeof PRICINGS)[number];

export type RateFinder = (region: string, key: string) => Rate | undefined;

export interface Part {
  what: string;
  pricing: Exclude<Pricing, 'free'>;
  note: string | null;
  hourly: number | null;
  sleeps: boolean;
  key: string | null;
  quantity: number | null;
  rate: (Rate & { unit: string }) | null;
  standIn: string | null;
}
export type Line = ReturnType<typeof priceItem>;

/** Every key whose rate pricing a bill may ask for. */
export function keysOf(bill: Bill, region: string): string[] {
  const own = bill.flatMap(({ charges }) =>
    charges.flatMap((charge) => (charge.kind === 'rated' ? charge.key : [])),
  );
  const all = [...new Set(own)].flatMap((key) => candidatesFor(region, key));
  return [...new Set(all.map(({ key }) => key))];
}

export function priceBill(bill: Bill, region: string, findRate: RateFinder) {
  const lines = bill.map((item) => priceItem(item, region, findRate));
  const parts = lines.flatMap((line) => line.parts);
  const having = (pricing: Pricing) =>
    lines.filter((line) => line.parts.some((part) => part.pricing === pricing)).length;
  return {
    region,
    hourly: sumOf(lines.map(({ hourly }) => hourly)),
    asleepHourly: sumOf(lines.map(({ asleepHourly }) => asleepHourly)),
    unpriced: having('unpriced'),
    usagePriced: having('usage'),
    standIns: lines.filter((line) => line.parts.some(({ standIn }) => standIn)).length,
    ratesAsOf: parts.flatMap(({ rate }) => rate?.asOf ?? []).sort()[0] ?? null,
    lines,
  };
}

function priceItem(
  { resource, resourceType, charges }: BillItem,
  region: string,
  find: RateFinder,
) {
  const parts = charges.map((charge) => priceCharge(charge, region, find));
  const has = (pricing: Pricing) => parts.some((part) => part.pricing === pricing);
  const pricing: Pricing = (['unpriced', 'priced', 'usage'] as const).find(has) ?? 'free';
  const hasFigure = has('priced') || pricing === 'free';
  const totalOf = (some: Part[]) => (hasFigure ? sumOf(some.map(({ hourly }) => hourly)) : null);
  return {
    resource,
    resourceType,
    pricing,
    parts,
    hourly: totalOf(parts),
    asleepHourly: totalOf(parts.filter(({ sleeps }) => !sleeps)),
  };
}

function priceCharge(charge: Charge, region: string, findRate: RateFinder): Part {
  const part: Part = {
    what: charge.what,
    pricing: charge.kind === 'usage' ? 'usage' : 'unpriced',
    note: charge.note ?? null,
    hourly: null,
    sleeps: false,
    key: null,
    quantity: null,
    rate: null,
    standIn: null,
  };
  if (charge.kind !== 'rated') return part;
  const { key, quantity, sleeps = false } = charge;
  const unit = unitOf(key);
  if (!unit) return { ...part, note: 'AWS has no such size or type' };
  for (const { standIn = null, ...place } of candidatesFor(region, key)) {
    const rate = findRate(place.region, place.key);
    if (!rate) continue;
    const hourly = rounded(hourlyPriceOf(rate) * quantity);
    const found = { hourly, rate: { ...rate, unit }, standIn };
    return { ...part, ...found, key, quantity, sleeps, pricing: 'priced' };
  }
  return { ...part, key, quantity, sleeps, note: `The rate table has no ${key}` };
}
