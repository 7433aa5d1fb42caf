import type { RateFinder } from '@/lib/domain/cost/price';
import { HOME_REGION, RATE_ORIGINS, type Rate } from '@/lib/domain/cost/rates';
import type { Prisma } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { BUILT_IN_RATES } from './built-in-rates';

const ONLY_ROW = 1;
const builtIn = new Map(BUILT_IN_RATES.map((rate) => [rate.key, rate]));

export function dayOf(time: Date): string {
  return time.toISOString().slice(0, 10);
}

/** The stored rates that match, the strongest origin first. */
export async function storedRates(tx: Tx, where: Prisma.RateWhereInput): Promise<Rate[]> {
  const rows = await tx.rate.findMany({ where });
  return rows
    .map((row) => ({ ...row, asOf: dayOf(row.asOf) }))
    .sort((one, other) => RATE_ORIGINS.indexOf(one.origin) - RATE_ORIGINS.indexOf(other.origin));
}

export function builtInRate(region: string, key: string): Rate | undefined {
  return region === HOME_REGION ? builtIn.get(key) : undefined;
}

/** Finds those of some keys' rates that are in force in a region, or that may stand in there. */
export async function rateFinder(tx: Tx, region: string, keys: string[]): Promise<RateFinder> {
  const stored =
    keys.length > 0
      ? await storedRates(tx, { region: { in: [region, HOME_REGION] }, key: { in: keys } })
      : [];
  return (region, key) =>
    stored.find((rate) => rate.region === region && rate.key === key) ?? builtInRate(region, key);
}

export async function editionOfRates(tx: Tx): Promise<number> {
  return (await tx.rateEdition.findUnique({ where: { id: ONLY_ROW } }))?.number ?? 0;
}

/** Comes before a change to the rates. It keeps other writers out, and has the ledger priced anew. */
export async function startEdition(tx: Tx): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "RateEdition" VALUES (${ONLY_ROW}, 1)
    ON CONFLICT (id) DO UPDATE SET number = "RateEdition".number + 1`;
}
