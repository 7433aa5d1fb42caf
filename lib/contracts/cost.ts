import { z } from 'zod';
import { PRICINGS } from '@/lib/domain/cost/price';
import { RATE_ORIGINS } from '@/lib/domain/cost/rates';
import { versionNumberSchema } from './blueprints';
import { durationSchema, findingSchema, nameSchema } from './common';
import { inputsSchema } from './form';

export const rateSchema = z
  .object({
    region: z.string(),
    key: z.string().describe('What it prices, such as `ec2:t3.micro` or `ebs:gp3`.'),
    price: z.number().describe('In USD for one `unit`.'),
    unit: z.string(),
    origin: z.enum(RATE_ORIGINS),
    source: z.string(),
    asOf: z.iso.date(),
  })
  .meta({ id: 'Rate' });

const partSchema = z.object({
  what: z.string(),
  pricing: z.enum(PRICINGS).exclude(['free']),
  hourly: z.number().nullable(),
  sleeps: z.boolean().describe('Whether it ends while the environment sleeps.'),
  note: z.string().nullable().describe('What was assumed, or why it is unpriced.'),
  key: z.string().nullable().describe('The rate that it needs.'),
  quantity: z.number().nullable(),
  rate: rateSchema.nullable(),
  standIn: z.string().nullable().describe("Set where the rate is another region's or engine's."),
});

const lineSchema = z.object({
  resource: z.string(),
  resourceType: z.string(),
  pricing: z.enum(PRICINGS).describe('`unpriced` if any of its parts is.'),
  hourly: z
    .number()
    .nullable()
    .describe('Of its priced parts. Null if it has none and is not free.'),
  asleepHourly: z.number().nullable(),
  parts: z.array(partSchema),
});
export type EstimateLine = z.infer<typeof lineSchema>;

export const estimateSchema = z
  .object({
    region: z.string(),
    hourly: z.number().describe('In USD: the sum of what is priced.'),
    asleepHourly: z.number(),
    unpriced: z.int().describe('How many lines have an hourly price that is not known.'),
    usagePriced: z.int().describe('How many lines are also, or only, charged by usage.'),
    standIns: z.int().describe("How many lines use another region's or engine's rate."),
    ratesAsOf: z.iso.date().nullable().describe('The date of the oldest rate that was used.'),
    lines: z.array(lineSchema),
  })
  .meta({ id: 'Estimate' });
export type Estimate = z.infer<typeof estimateSchema>;

export const estimateRequestSchema = z.strictObject({
  version: versionNumberSchema.optional(),
  target: nameSchema.optional().describe('Defaults to `local`.'),
  preset: z.string().max(200).optional(),
  inputs: inputsSchema.default({}),
  ttl: durationSchema.optional().describe("Defaults to the launch's own default."),
});
export type EstimateRequest = z.output<typeof estimateRequestSchema>;

export const launchEstimateSchema = estimateSchema.extend({
  slug: z.string(),
  version: z.int(),
  target: z.string(),
  simulated: z.boolean(),
  leaseSeconds: z.int(),
  leaseTotal: z.number().describe('In USD, if it stays awake.'),
  findings: z.array(findingSchema).describe('Inputs that a launch would refuse.'),
});
export type LaunchEstimate = z.infer<typeof launchEstimateSchema>;

export const environmentCostSchema = z.object({
  simulated: z.boolean(),
  now: z
    .object({ hourly: z.number(), unpriced: z.int(), asleep: z.boolean() })
    .nullable()
    .describe('What it is charged as it stands. Null once it is deleted.'),
  spent: z.number().describe('Estimated USD since its launch.'),
  remaining: z.number().nullable().describe('Until its lease ends, if it stays as it is.'),
  estimate: estimateSchema.describe("Of all its resources, awake and at today's rates."),
});
export type EnvironmentCost = z.infer<typeof environmentCostSchema>;

const totalSchema = estimateSchema.pick({ hourly: true, unpriced: true, usagePriced: true });
const figureSchema = lineSchema.pick({ pricing: true, hourly: true }).nullable();

export const costChangeSchema = z.object({
  before: totalSchema.nullable().describe('Null for a launch.'),
  after: totalSchema,
  lines: z
    .array(z.object({ resource: z.string(), before: figureSchema, after: figureSchema }))
    .describe('The resources whose price changes.'),
});
export type CostChange = z.infer<typeof costChangeSchema>;
