import { z } from 'zod';
import { MAX_POOL_SIZE } from '@/lib/domain/pools/plan';
import { DAY, readTimeZone, WEEKDAYS } from '@/lib/domain/typed-time';
import { durationSchema, nameSchema, timeSchema, typed } from './common';
import { inputsSchema } from './form';
import { daysSchema, timeOfDaySchema } from './sleep';

const SIZE_RULE = `Give a whole number from 0 to ${MAX_POOL_SIZE}.`;

export const putPoolSchema = z.strictObject({
  blueprint: nameSchema.describe('The pool follows its current version.'),
  target: nameSchema.optional().describe('Defaults to `local`.'),
  preset: z.string().min(1).max(200).optional(),
  inputs: inputsSchema.default({}),
  size: z.int(SIZE_RULE).min(0, SIZE_RULE).max(MAX_POOL_SIZE, SIZE_RULE),
  maxAge: durationSchema
    .refine((seconds) => seconds >= 60 && seconds <= 30 * DAY, 'Give a duration from 1m to 30d.')
    .optional()
    .describe('When a member is replaced. Defaults to `1d`.'),
  hours: z
    .strictObject({
      days: daysSchema,
      from: timeOfDaySchema,
      to: timeOfDaySchema,
      timeZone: typed(readTimeZone, 'Give a time zone such as Europe/Berlin.')
        .optional()
        .describe("Defaults to the caller's."),
    })
    .nullish()
    .describe('Outside these it is kept empty.'),
});
export type PutPool = z.output<typeof putPoolSchema>;

const texts = z.record(z.string(), z.string());

export const poolSchema = z
  .object({
    name: z.string(),
    blueprint: z.string(),
    version: z.int().nullable().describe('The version that it keeps ready.'),
    target: z.string(),
    simulated: z.boolean(),
    preset: z.string().nullable(),
    inputs: texts.describe('Those given.'),
    values: texts.describe(
      'Every input but the secret ones, with the value that a launch must have.',
    ),
    size: z.int(),
    ready: z.int().describe('How many can be taken now.'),
    filling: z.int(),
    maxAge: z.string(),
    hours: z
      .object({
        days: z.array(z.enum(WEEKDAYS)),
        from: z.string(),
        to: z.string(),
        timeZone: z.string(),
      })
      .nullable(),
    open: z.boolean().describe('False outside its hours.'),
    held: z.boolean().describe('After a restore, it stays empty until expiry is resumed.'),
    problem: z.string().nullable().describe('Why it is not filling. Shown to admins.'),
    pausedUntil: timeSchema.nullable().describe('When it tries again.'),
  })
  .meta({ id: 'Pool' });
export type Pool = z.infer<typeof poolSchema>;

export const poolDetailSchema = poolSchema
  .extend({
    members: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        state: z.enum(['filling', 'ready', 'failed', 'unhealthy', 'taken']),
        createdAt: timeSchema,
      }),
    ),
    twins: z.array(z.string()).describe('Other pools of the same blueprint, target and inputs.'),
    stats: z.object({
      days: z.int().describe('How far back these go.'),
      hits: z.int(),
      misses: z.int().describe('Launches that matched, and had to start cold.'),
      hitRate: z.number().nullable(),
      savedSeconds: z
        .number()
        .describe('How long the members that were taken had taken to come up.'),
      coldSeconds: z.number().describe('What a cold launch is expected to take.'),
      idleCost: z
        .number()
        .describe('Estimated US dollars that members cost before anyone had them.'),
      unpriced: z.boolean().describe('Whether that leaves out something whose price is not known.'),
      suggestedSize: z
        .int()
        .nullable()
        .describe('What would have served nine launches in ten. Null until there have been five.'),
    }),
  })
  .meta({ id: 'PoolDetail' });
export type PoolDetail = z.infer<typeof poolDetailSchema>;
