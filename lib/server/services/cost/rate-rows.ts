import type { ListedRate } from '@/lib/contracts/rates';
import type { RateFinder } from '@/lib/domain/cost/price';
import { HOME_REGION, RATE_ORIGINS, unitOf, type Rate } from '@/lib/domain/cost/rates';
import { dayOf } from '@/lib/domain/cost/report';
import type { Rate as Row } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { lockKey } from '@/lib/server/db/locks';
import { BUILT_IN_RATES } from './built-in-rates';

const ONLY_ROW = 1;

export function rateOf(row: Row): Rate {
  return { ...row, asOf: dayOf(row.asOf) };
}

export function listed(rate: Rate, listPrice?: number | null): ListedRate {
  return { ...rate, unit: unitOf(rate.key) ?? '', listPrice: listPrice ?? null };
}

/** The rates of every origin, the strongest first. */
async function allRates(tx: Tx, regions: string[], keys?: string[]): Promise<Rate[]> {
  const rows = await tx.rate.findMany({
    where: { region: { in: regions }, key: keys && { in: keys } },
  });
  const builtIn = BUILT_IN_RATES.filter(
    ({ region, key }) => regions.includes(region) && (!keys || keys.includes(key)),
  );
  const rank = ({ origin }: Rate) => RATE_ORIGINS.indexOf(origin);
  return [...rows.map(rateOf), ...builtIn].sort((one, other) => rank(one) - rank(other));
}

/** A region's own, or only the one with a key. */
export async function ratesInForce(tx: Tx, region: string, key?: string): Promise<ListedRate[]> {
  const byKey = new Map<string, ListedRate>();
  for (const rate of await allRates(tx, [region], key ? [key] : undefined)) {
    const stronger = byKey.get(rate.key);
    if (!stronger) byKey.set(rate.key, listed(rate));
    else if (stronger.origin === 'admin') stronger.listPrice ??= rate.price;
  }
  return [...byKey.values()];
}

/** Finds those of some keys' rates that are in force in a region, or that may stand in there. */
export async function rateFinder(tx: Tx, region: string, keys: string[]): Promise<RateFinder> {
  const rates = keys.length > 0 ? await allRates(tx, [region, HOME_REGION], keys) : [];
  return (region, key) => rates.find((rate) => rate.region === region && rate.key === key);
}

export function lockRates(tx: Tx): Promise<void> {
  return lockKey(tx, 'rates');
}

export async function editionOfRates(tx: Tx): Promise<number> {
  return (await tx.rateEdition.findUnique({ where: { id: ONLY_ROW } }))?.number ?? 0;
}

/** Has what is running priced anew. Needs `lockRates`. */
export async function startEdition(tx: Tx): Promise<void> {
  await tx.rateEdition.upsert({
    where: { id: ONLY_ROW },
    create: { id: ONLY_ROW, number: 1 },
    update: { number: { increment: 1 } },
  });
}

export function subjectOf({ region, key }: Pick<Rate, 'region' | 'key'>) {
  return { id: `${region}/${key}`, name: `${key} in ${region}` };
}

export function auditedRate(rate: Rate | undefined) {
  return rate ? { price: rate.price, origin: rate.origin, source: rate.source } : null;
}
