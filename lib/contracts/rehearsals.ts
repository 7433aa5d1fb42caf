import { z } from 'zod';
import {
  DELETIONS,
  REHEARSAL_STATUSES,
  REHEARSAL_TRIGGERS,
  STAGES,
} from '@/lib/domain/rehearsal/run';
import { readTimeOfDay, readTimeZone } from '@/lib/domain/typed-time';
import { nameSchema, timeSchema, typed } from './common';
import { inputsSchema } from './form';
import { causeSchema } from './jobs';
import { principalRefSchema } from './principals';
import { receiptSchema } from './teardown';

const deletionSchema = z
  .enum(DELETIONS)
  .describe('`leaves`: what the template retains, snapshots, or the log groups of functions.');

export const putRehearsalSettingsSchema = z.strictObject({
  target: nameSchema,
  preset: z.string().trim().min(1).max(200).nullable().default(null),
  inputs: inputsSchema.default({}).describe('No secrets: each run makes up the required ones.'),
  onPublish: z.boolean().default(true).describe('Rehearse each version that goes live.'),
  required: z.boolean().default(false).describe('Hold a new version back until it has passed.'),
  nightlyAt: typed(readTimeOfDay, 'Give a time of day, such as 02:00 or 2am.')
    .nullable()
    .default(null),
  timeZone: typed(readTimeZone, 'Give a time zone, such as Europe/Berlin or UTC.')
    .optional()
    .describe("Of `nightlyAt`. Defaults to the one that it has, or else the caller's."),
});
export type PutRehearsalSettings = z.output<typeof putRehearsalSettingsSchema>;

export const rehearsalSettingsSchema = z
  .object({
    blueprint: z.string(),
    target: z.string(),
    simulated: z.boolean(),
    targetRemoved: z.boolean().describe('Every run fails until another is chosen.'),
    preset: z.string().nullable(),
    inputs: z.record(z.string(), z.string()),
    onPublish: z.boolean(),
    required: z.boolean(),
    nightlyAt: z.string().nullable(),
    timeZone: z.string(),
    nextAt: timeSchema.nullable().describe('When the next nightly run is due.'),
  })
  .meta({ id: 'RehearsalSettings' });
export type RehearsalSettings = z.infer<typeof rehearsalSettingsSchema>;

export const rehearsalSchema = z
  .object({
    blueprint: z.string(),
    number: z.int(),
    version: z.int(),
    status: z.enum(REHEARSAL_STATUSES),
    note: z.string().nullable().describe('What it waits for, or why it was cancelled.'),
    trigger: z.enum(REHEARSAL_TRIGGERS),
    requestedBy: principalRefSchema,
    target: z.string(),
    simulated: z.boolean(),
    environmentId: z.string().nullable().describe('Only admins can open it.'),
    seconds: z.number().nullable().describe('From the launch until it was ready.'),
    probes: z.int().describe('How many answered. The simulator runs none.'),
    failure: z
      .object({
        failedAt: z.enum(STAGES).describe('At `start` it was refused, and nothing was launched.'),
        cause: causeSchema,
        output: z.string().nullable().describe("The end of the step's output, or of a log."),
      })
      .nullable(),
    deletion: deletionSchema.nullable(),
    leftovers: receiptSchema.shape.resources.describe('As the teardown left them.'),
    createdAt: timeSchema,
    startedAt: timeSchema.nullable(),
    finishedAt: timeSchema.nullable(),
  })
  .meta({ id: 'Rehearsal' });
export type Rehearsal = z.infer<typeof rehearsalSchema>;

/** What anyone who sees a blueprint may know. It names no target, and no cause. */
export const rehearsalSummarySchema = z
  .object({
    required: z.boolean(),
    passed: z
      .object({
        version: z.int(),
        at: timeSchema,
        seconds: z.number(),
        simulated: z.boolean(),
        deletion: deletionSchema,
      })
      .nullable()
      .describe("The last pass: this version's before another's, a real one before a simulated."),
    failed: z
      .object({ at: timeSchema, simulated: z.boolean(), deletion: deletionSchema.nullable() })
      .nullable()
      .describe('Set if the last rehearsal of this version failed.'),
  })
  .meta({ id: 'RehearsalSummary' });
export type RehearsalSummary = z.infer<typeof rehearsalSummarySchema>;

export const heldSchema = z
  .object({
    version: z.int(),
    rehearsal: z.int().describe('The number of its latest rehearsal.'),
    status: z.enum(REHEARSAL_STATUSES),
  })
  .meta({ id: 'HeldVersion' });
export type Held = z.infer<typeof heldSchema>;
