import { z } from 'zod';
import { readDollars } from '@/lib/domain/cost/dollars';
import { HOME_REGION, KEY_RULE, RATE_ORIGINS, unitOf } from '@/lib/domain/cost/rates';
import { MAX_PRICE, PRICE_RULE } from '@/lib/domain/cost/rates';
import { nameSchema, pageOf, pageQuerySchema, typed } from './common';
import { rateSchema } from './cost';
import { putTargetSchema } from './targets';

const regionSchema = putTargetSchema.shape.region;

export const rateParamsSchema = z.object({
  region: regionSchema,
  key: z.string().trim().toLowerCase().refine(unitOf, KEY_RULE),
});
export type RateParams = z.output<typeof rateParamsSchema>;

export const listedRateSchema = rateSchema.extend({
  listPrice: z.number().nullable().describe("Under an admin's rate: the one that it replaces."),
});
export type ListedRate = z.infer<typeof listedRateSchema>;

export const rateQuerySchema = pageQuerySchema.extend({
  region: regionSchema.default(HOME_REGION),
  search: z.string().max(100).optional().describe('Words that the key must have.'),
  origin: z.enum(RATE_ORIGINS).optional(),
});
export type RateQuery = z.output<typeof rateQuerySchema>;

export const ratePageSchema = pageOf(listedRateSchema).extend({
  total: z.int().describe('How many match.'),
  regions: z.array(z.string()).describe('Those that have rates or targets.'),
});
export type RatePage = z.infer<typeof ratePageSchema>;

export const putRateSchema = z.strictObject({
  price: z
    .union([z.number(), typed(readDollars, PRICE_RULE)], PRICE_RULE)
    .refine((price) => price >= 0 && price <= MAX_PRICE, PRICE_RULE)
    .describe("In USD for the key's unit."),
  source: z.string().trim().max(200).optional().describe('Where the figure is from.'),
});
export type PutRate = z.output<typeof putRateSchema>;

export const refreshRatesSchema = z.strictObject({
  target: nameSchema.describe('Whose credentials ask AWS.'),
  region: regionSchema.optional().describe("Defaults to the target's."),
});
export type RefreshRates = z.output<typeof refreshRatesSchema>;

export const refreshedSchema = z.object({
  region: z.string(),
  read: z.int(),
  added: z.int(),
  changed: z.int(),
  keptEdits: z.int().describe("Admins' rates, which stay in force."),
  notListed: z
    .array(z.string())
    .describe('What AWS gave no price for. Its rates are as they were.'),
});
export type Refreshed = z.infer<typeof refreshedSchema>;
