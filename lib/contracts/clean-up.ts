import { z } from 'zod';
import { ttlSchema } from './common';
import { environmentFilterSchema, environmentSchema } from './environments';

export const CLEAN_UP_ACTIONS = ['extend', 'sleep', 'tear_down'] as const;
export type CleanUpAction = (typeof CLEAN_UP_ACTIONS)[number];

/** The most environments in one clean-up. */
export const MAX_CLEAN_UP = 200;

const intent = { action: z.enum(CLEAN_UP_ACTIONS), ttl: ttlSchema.optional() };

export const cleanUpQuerySchema = environmentFilterSchema.extend(intent);
export type CleanUpQuery = z.output<typeof cleanUpQuerySchema>;

export const cleanUpRequestSchema = z.strictObject({
  ...intent,
  environments: z
    .array(z.string().max(100))
    .min(1)
    .max(MAX_CLEAN_UP)
    .describe('The ids from the preview, so that nothing is touched unseen.'),
});
export type CleanUpRequest = z.output<typeof cleanUpRequestSchema>;

export const cleanUpSchema = z
  .object({
    items: z.array(
      z.object({
        environment: environmentSchema,
        skipped: z.string().nullable().describe('Why the action does not apply to it.'),
      }),
    ),
    more: z.int().describe(`How many match beyond the oldest ${MAX_CLEAN_UP}.`),
  })
  .meta({ id: 'CleanUp' });
export type CleanUp = z.infer<typeof cleanUpSchema>;
