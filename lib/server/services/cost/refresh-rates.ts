import type { Refreshed, RefreshRates } from '@/lib/contracts/rates';
import { pricesIn, PRODUCT_QUERIES } from '@/lib/domain/cost/price-list';
import { partitionOf } from '@/lib/domain/template/place';
import type { Target } from '@/lib/generated/prisma/client';
import { isAwsFailure } from '@/lib/server/aws/failure';
import { invalidField, Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { databaseNow } from '@/lib/server/db/clock';
import { unreadable } from '../choices/unreadable';
import { requireAdmin, type Context } from '../context';
import { requestedTarget } from '../environments/requested';
import { lockRates, ratesInForce, startEdition } from './rate-rows';

const SOURCE = "AWS's Pricing API";
const LANES = 3;
const DEADLINE_MS = 240_000;
/** Of the prices that changed, so that the audit row stays one that can be read. */
const MAX_AUDITED = 100;

/** Nothing is stored until all has been read, and an admin's rates stay on top. */
export async function refreshRates(context: Context, request: RefreshRates): Promise<Refreshed> {
  requireAdmin(context, 'refresh the rates');
  const { db, actor } = context;
  const target = await requestedTarget(db, request.target, {});
  const { region = target.region } = request;
  if (partitionOf(target.region).name !== 'aws') {
    const message = `AWS gives prices in dollars only to its commercial regions, so ask through a target there, or set the rates of ${region} yourself.`;
    throw invalidField('target', 'no_price_list', message);
  }
  const { prices, notListed } = await readPrices(context, target, region);
  if (prices.size === 0)
    throw new Refusal('aws_refused', `AWS lists no prices for ${region}, so nothing has changed.`);

  return db.$transaction(async (tx) => {
    await lockRates(tx);
    const old = await ratesInForce(tx, region);
    const oldPrices = new Map(
      old.map((rate) => [rate.key, rate.origin === 'admin' ? rate.listPrice : rate.price]),
    );
    const changes = [...prices].flatMap(([key, after]) => {
      const before = oldPrices.get(key) ?? null;
      return before === after ? [] : { key, before, after };
    });
    const changed = changes.filter(({ before }) => before !== null);
    const shared = { region, origin: 'aws' as const };
    const asOf = await databaseNow(tx);
    await tx.rate.deleteMany({ where: { ...shared, key: { in: [...prices.keys()] } } });
    await tx.rate.createMany({
      data: [...prices].map(([key, price]) => ({ ...shared, key, price, asOf, source: SOURCE })),
    });
    if (changes.length > 0) await startEdition(tx);

    const refreshed = {
      region,
      notListed,
      read: prices.size,
      changed: changed.length,
      added: changes.length - changed.length,
      keptEdits: old.filter(({ origin }) => origin === 'admin').length,
    };
    const side = (which: 'before' | 'after') =>
      Object.fromEntries(changed.slice(0, MAX_AUDITED).map((each) => [each.key, each[which]]));
    const details = { target: target.name, before: side('before'), after: side('after') };
    const subject = { id: region, name: region };
    await recordAudit(tx, actor, 'rate.refresh', subject, { ...refreshed, ...details });
    return refreshed;
  });
}

async function readPrices({ aws }: Context, target: Target, region: string) {
  const cloud = aws.cloudOf(target);
  const prices = new Map<string, number>();
  const notListed: string[] = [];
  const waiting = PRODUCT_QUERIES.values();
  const stop = new AbortController();
  const deadline = setTimeout(() => stop.abort(), DEADLINE_MS);
  async function lane() {
    for (const query of waiting) {
      const found = pricesIn(query, await cloud.readProducts(region, query, stop.signal));
      if (found.size === 0) notListed.push(query.label);
      for (const [key, price] of found) prices.set(key, price);
    }
  }
  try {
    await Promise.all(Array.from({ length: LANES }, lane));
  } catch (error) {
    if (target.simulated && isUnknownCall(error)) {
      const message = `${target.name} is simulated, and has no price list. Choose a target in AWS.`;
      throw invalidField('target', 'no_price_list', message);
    }
    unreadable('pricing:GetProducts')(error);
  } finally {
    clearTimeout(deadline);
    stop.abort();
  }
  return { prices, notListed: notListed.sort() };
}

/** A simulator turns it down in another protocol, which the SDK cannot read. */
function isUnknownCall(error: unknown): boolean {
  return isAwsFailure(error) && error.message.includes('HTTP 400');
}
