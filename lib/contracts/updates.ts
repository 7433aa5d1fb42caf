import { z } from 'zod';
import { CHANGE_ACTIONS, RECREATIONS, type Change } from '@/lib/domain/update/changes';
import type { InputChange } from '@/lib/domain/update/inputs';
import { reasonSchema } from './approvals';
import { resourcePathSchema, timeSchema, withinSchema } from './common';
import { costChangeSchema } from './cost';
import { putEnvironmentSchema } from './environments';
import { causeSchema } from './jobs';

const changeSchema = z
  .object({
    within: withinSchema,
    logicalId: z.string(),
    resourceType: z.string(),
    physicalId: z.string().nullable(),
    action: z.enum(CHANGE_ACTIONS),
    conditional: z.boolean().describe('A replacement that AWS decides on only as it goes.'),
    properties: z.array(
      z.object({
        path: z.string().describe('Such as `InstanceType` or `Tags/0/Value`.'),
        before: z.string().nullable().describe('Null where there is none, or AWS did not say.'),
        after: z.string().nullable(),
        known: z.boolean().describe('False where the new value is known only afterwards.'),
        replaces: z.enum(RECREATIONS),
      }),
    ),
    inputs: z.array(z.string()).describe('The inputs that lead to it.'),
    follows: z.array(z.string()).describe('The changed resources that it refers to.'),
    dataLoss: z.string().nullable().describe('What becomes of the data in it.'),
  })
  .meta({ id: 'Change' }) satisfies z.ZodType<Change>;

const inputChangeSchema = z.object({
  name: z.string(),
  label: z.string(),
  before: z.string().nullable().describe('Null where that version has no such input.'),
  after: z.string().nullable(),
  note: z.string().nullable(),
}) satisfies z.ZodType<InputChange>;

const PREVIEW_STATUSES = ['preparing', 'ready', 'failed', 'running', 'applied', 'closed'] as const;

export const previewSchema = z
  .object({
    id: z.string().nullable().describe('Null unless it is of an update: nothing else is stored.'),
    environment: z.string().describe("The environment's name."),
    action: z.enum(['create', 'update', 'none']),
    status: z
      .enum(PREVIEW_STATUSES)
      .describe(
        '`ready` waits to be applied or confirmed. `closed` is stale, discarded or rolled back.',
      ),
    fingerprint: z.string().describe('Changes with what it lists. To apply it is to name this.'),
    simulated: z.boolean(),
    from: z.object({ blueprint: z.string(), version: z.int() }).nullable(),
    to: z.object({ blueprint: z.string(), version: z.int() }),
    inputs: z.array(inputChangeSchema),
    changes: z.array(changeSchema),
    summary: z.string().describe('Such as `2 to add, 1 to replace`.'),
    destructive: z.boolean().describe('Whether it removes anything, or may replace anything.'),
    unconfirmed: z.array(z.string()).describe('The paths of such changes that still need a yes.'),
    stacks: z.array(
      z.object({
        key: z.string().nullable().describe('Its name, if it is one of several.'),
        action: z.enum(['add', 'update', 'remove', 'none']),
        waitsFor: z
          .array(z.string())
          .describe('What it takes from stacks that change first, so that more of it may change.'),
      }),
    ),
    steps: z
      .array(
        z.object({
          id: z.string(),
          title: z.string(),
          isProbe: z.boolean(),
          hosts: z.array(z.string()),
        }),
      )
      .describe('The set-up steps and probes that run afterwards.'),
    notes: z.array(z.string()),
    cost: costChangeSchema.optional().describe('Estimated USD per hour, when awake.'),
    expectedSeconds: z.number().nullable().describe('Null until the changes are known.'),
    cause: causeSchema.nullable().describe('Why AWS could not work the changes out.'),
    lostContact: z.string().nullable().describe('Why it is still being prepared.'),
    lapsesAt: timeSchema.nullable().describe('When it is given up, unless it is applied.'),
  })
  .meta({ id: 'Preview' });
export type Preview = z.infer<typeof previewSchema>;

export const applyPreviewSchema = z.strictObject({
  fingerprint: z
    .string()
    .max(100)
    .describe('As last read. If the preview has changed, the answer is 409.'),
  allowReplacement: z
    .boolean()
    .optional()
    .describe('The yes to what it lists as replaced or removed.'),
  reason: reasonSchema,
});
export type ApplyPreview = z.output<typeof applyPreviewSchema>;

/** A preview takes what a PUT takes, so that one body serves for both. */
export const previewRequestSchema = putEnvironmentSchema;

export const continueRollbackSchema = z.strictObject({
  skip: z
    .array(resourcePathSchema)
    .max(200)
    .default([])
    .describe('Resources that could not be rolled back, and are to be left as they are.'),
});
