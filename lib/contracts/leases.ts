import { z } from 'zod';
import { HOLD_REASONS } from '@/lib/domain/lease/deadline';
import { NO_EXPIRY } from '@/lib/domain/lease/limits';
import { reasonSchema } from './approvals';
import { environmentRefSchema, timeSchema, ttlSchema } from './common';

export const leaseSchema = z
  .object({
    endsAt: timeSchema
      .nullable()
      .describe('Where its own lease ends. Protection and importers can put `expiresAt` later.'),
    defaultSeconds: z.int(),
    maxSeconds: z.int().describe('How far ahead its deadline can be set.'),
    overdue: z.boolean().describe('Its lease has run out, and it has a grace period or must wait.'),
    importers: z
      .array(environmentRefSchema)
      .describe(
        'The environments that import its exports or use its outputs. It does not expire before them.',
      ),
  })
  .meta({ id: 'Lease' });

export const putLeaseSchema = z.strictObject({
  ttl: ttlSchema.nullable().transform((ttl) => ttl ?? NO_EXPIRY),
  reason: reasonSchema,
});
export type PutLease = z.output<typeof putLeaseSchema>;

export const putProtectionSchema = z.strictObject({ protected: z.boolean() });

export const expirySchema = z
  .object({
    hold: z
      .object({
        reason: z.enum(HOLD_REASONS),
        since: timeSchema,
        needsComparison: z.boolean().describe('Whether AWS must be compared before it is resumed.'),
      })
      .nullable()
      .describe('While it is set, nothing expires.'),
    embedded: z.boolean().describe('On the embedded database, expiry stops with the portal.'),
  })
  .meta({ id: 'Expiry' });
export type Expiry = z.infer<typeof expirySchema>;

export const putExpirySchema = z.strictObject({
  held: z.boolean(),
  force: z
    .boolean()
    .optional()
    .describe('Resumes after a restore though a target could not be compared.'),
});
export type PutExpiry = z.output<typeof putExpirySchema>;

export const reconciliationSchema = z
  .object({
    targets: z.array(
      z.object({
        name: z.string(),
        simulated: z.boolean(),
        comparedAt: timeSchema.nullable(),
        error: z.string().nullable().describe('Why the last comparison could not be finished.'),
      }),
    ),
    strays: z
      .array(
        z.object({
          target: z.string(),
          simulated: z.boolean(),
          name: z.string(),
          stackId: z.string(),
          status: z.string(),
          launchedBy: z.string().nullable(),
          blueprint: z.string().nullable(),
          createdAt: timeSchema,
          consoleUrl: z.string().nullable(),
          replay: z.boolean().describe('A late replay of a launch, which the portal is deleting.'),
        }),
      )
      .describe("Stacks that carry this installation's tag and have no environment."),
    changed: z
      .array(environmentRefSchema.extend({ changedAt: timeSchema }))
      .describe('Environments whose stacks were updated outside the portal.'),
  })
  .meta({ id: 'Reconciliation' });
export type Reconciliation = z.infer<typeof reconciliationSchema>;
