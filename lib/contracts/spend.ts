import { z } from 'zod';
import { GROUPINGS } from '@/lib/domain/cost/report';
import { switchSchema } from './common';

const DAY_RULE = 'Give a day as year-month-day, such as 2026-03-31.';
const daySchema = z.string().trim().pipe(z.iso.date(DAY_RULE).startsWith('2', DAY_RULE));

export const spendQuerySchema = z.object({
  by: z.enum(GROUPINGS, `Group by one of ${GROUPINGS.join(', ')}.`).default('team'),
  tag: z
    .string()
    .trim()
    .max(256)
    .optional()
    .describe("With `by=tag`: a key of the resources' tags. Without it, the blueprints' tags."),
  month: z
    .string()
    .trim()
    .regex(/^2\d{3}-(0[1-9]|1[0-2])$/, 'Give a month as year-month, such as 2026-03.')
    .optional(),
  from: daySchema.optional().describe('The first day, in UTC. Defaults to the first of the month.'),
  to: daySchema.optional().describe('The last day. Defaults to today.'),
  simulated: switchSchema
    .optional()
    .describe('Defaults to false, unless all that was ever launched was simulated.'),
});
export type SpendQuery = z.output<typeof spendQuerySchema>;

const figuresSchema = z.object({
  amount: z.number().describe('Estimated USD.'),
  asleep: z.number().describe('How much of that was spent while asleep.'),
  environments: z.int(),
  unpriced: z.int().describe('How many of them had resources that are not in the amount.'),
});

export const spendReportSchema = z
  .object({
    by: z.enum(GROUPINGS),
    tag: z.string().nullable(),
    from: z.iso.date(),
    to: z.iso.date(),
    simulated: z.boolean(),
    scope: z.enum(['all', 'own']).describe("An admin's covers all, and others' what they owned."),
    total: figuresSchema,
    rows: z
      .array(
        figuresSchema.extend({
          key: z.string().nullable().describe('Null for what has no team, or not the tag.'),
          label: z.string(),
          inFull: z.number().describe('The amount, had it not been shared with other rows.'),
        }),
      )
      .describe('The dearest first.'),
    days: z.array(
      z.object({
        day: z.iso.date(),
        amount: z.number(),
        parts: z.array(z.number()).describe('Of the first rows, and then of all the rest.'),
      }),
    ),
    tagKeys: z.array(z.string()).describe("The keys of priced resources' tags in this period."),
  })
  .meta({ id: 'SpendReport' });
export type SpendReport = z.infer<typeof spendReportSchema>;
