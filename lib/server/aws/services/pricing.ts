import { paginateGetProducts, PricingClient } from '@aws-sdk/client-pricing';
import { z } from 'zod';
import type { Product, ProductQuery } from '@/lib/domain/cost/price-list';
import { AwsFailure } from '../failure';
import type { ClientConfig } from '../session';
import { using } from '../using';

const dimensionSchema = z.object({
  unit: z.string(),
  beginRange: z.coerce.number().default(0),
  pricePerUnit: z.object({ USD: z.coerce.number().default(0) }),
});
const termSchema = z.object({ priceDimensions: z.record(z.string(), dimensionSchema) });
const entrySchema = z.object({
  product: z.object({ attributes: z.record(z.string(), z.string()) }),
  terms: z.object({ OnDemand: z.record(z.string(), termSchema).default({}) }),
});

/** Three regions serve the prices of all. */
function servingRegion(region: string): string {
  if (region.startsWith('eu-')) return 'eu-central-1';
  return region.startsWith('ap-') ? 'ap-south-1' : 'us-east-1';
}

export function readProducts(
  config: ClientConfig,
  regionCode: string,
  { service, filters }: ProductQuery,
  abortSignal: AbortSignal,
): Promise<Product[]> {
  const request = {
    ServiceCode: service,
    FormatVersion: 'aws_v1',
    Filters: Object.entries({ regionCode, ...filters }).map(([Field, Value]) => ({
      Type: 'TERM_MATCH' as const,
      Field,
      Value,
    })),
  };
  // It changes nothing and allows five calls a second, so the SDK may wait and try again.
  const own = { ...config, region: servingRegion(config.region), maxAttempts: 6 };
  return using(new PricingClient(own), async (client) => {
    const products: Product[] = [];
    const pages = paginateGetProducts({ client, pageSize: 100 }, request, { abortSignal });
    for await (const { PriceList = [] } of pages)
      products.push(...(PriceList as unknown[]).flatMap((entry) => productIn(String(entry))));
    return products;
  });
}

/** One that is not sold on demand is listed without such terms, or at nothing. */
function productIn(json: string): Product[] {
  const { product, terms } = readEntry(json);
  const [first] = Object.values(terms.OnDemand)
    .flatMap(({ priceDimensions }) => Object.values(priceDimensions))
    .filter(({ pricePerUnit }) => pricePerUnit.USD > 0)
    .sort((one, other) => one.beginRange - other.beginRange);
  return first ? [{ ...product, usd: first.pricePerUnit.USD, unit: first.unit }] : [];
}

function readEntry(json: string) {
  try {
    return entrySchema.parse(JSON.parse(json));
  } catch {
    throw new AwsFailure('refused', "AWS's price list has an entry of a form that is not known.");
  }
}
