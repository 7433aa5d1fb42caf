import type { RatePage, RateQuery } from '@/lib/contracts/rates';
import { HOME_REGION } from '@/lib/domain/cost/rates';
import { compareNames } from '@/lib/server/core/name-order';
import { requireAdmin, type Context } from '../context';
import { numberIn } from '../paging';
import { ratesInForce } from './rate-rows';

const PAGE_SIZE = 50;

export async function listRates(context: Context, query: RateQuery): Promise<RatePage> {
  requireAdmin(context, 'see the rate table');
  const { db } = context;
  const { region, search = '', origin, limit = PAGE_SIZE } = query;
  const words = search.toLowerCase().split(/\s+/);
  const matching = (await ratesInForce(db, region))
    .filter((rate) => (origin ?? rate.origin) === rate.origin)
    .filter(({ key }) => words.every((word) => key.includes(word)))
    .sort((one, other) => compareNames(one.key, other.key));
  const start = numberIn(query.cursor) ?? 0;
  const known = [
    ...(await db.rate.groupBy({ by: ['region'] })),
    ...(await db.target.findMany({ where: { removedAt: null }, select: { region: true } })),
  ];
  return {
    items: matching.slice(start, start + limit),
    nextCursor: start + limit < matching.length ? String(start + limit) : null,
    total: matching.length,
    regions: [...new Set([HOME_REGION, region, ...known.map((each) => each.region)])].sort(),
  };
}
