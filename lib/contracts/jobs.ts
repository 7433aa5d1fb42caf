import { z } from 'zod';
import type { Cause } from '@/lib/domain/lifecycle/cause';
import {
  ENVIRONMENT_STATUSES,
  JOB_KINDS,
  JOB_STATUSES,
  TRIGGERS,
} from '@/lib/domain/lifecycle/status';
import { BASES } from '@/lib/domain/timeline/estimate';
import type { Stall } from '@/lib/domain/timeline/stalls';
import { actionRecordSchema } from './actions';
import { countSchema, pageQuerySchema, timeSchema, withinSchema } from './common';
import { principalRefSchema } from './principals';
import { lostContactSchema } from './targets';

const operationSchema = z.enum(['create', 'update', 'delete']);

export const causeSchema = z
  .object({
    stack: z.string().describe("The stack's name."),
    within: withinSchema,
    logicalId: z.string().nullable().describe('Null where no single resource is at fault.'),
    resourceType: z.string().nullable(),
    operation: operationSchema.optional().describe('What could not be done to the resource.'),
    reason: z.string().describe("AWS's own words, where it gave any."),
    kind: z.string().describe('Such as `quota` or `permission`, or else `other`.'),
    explanation: z.string().nullable().describe('What the reason means.'),
    hint: z.string().nullable().describe('What to do about it.'),
    actor: z.enum(['user', 'admin']).nullable().describe('Who can mend it.'),
    title: z.string().optional().describe('Set where a step or a probe failed.'),
    file: z.string().optional(),
    line: z.int().optional().describe('Where the resource is declared.'),
  })
  .meta({ id: 'Cause' }) satisfies z.ZodType<Cause>;
export type { Cause, Stall };

const stallSchema = z
  .object({
    within: withinSchema,
    logicalId: z.string(),
    resourceType: z.string(),
    operation: operationSchema,
    since: timeSchema.describe('When the work on it began.'),
    usualSeconds: z.number(),
    reasons: z.array(z.string()).describe('What most often holds up its type.'),
  })
  .meta({ id: 'Stall' }) satisfies z.ZodType<Stall>;

export const basisSchema = z
  .enum(BASES)
  .describe("What most of it rests on: the blueprint's history, its types' history, or a table.");

export const jobSchema = z
  .object({
    id: z.string(),
    number: z.int().describe('Counts up from 1 in each environment.'),
    kind: z.enum(JOB_KINDS),
    trigger: z.enum(TRIGGERS).describe('`outside` follows what was done outside the portal.'),
    status: z.enum(JOB_STATUSES),
    progress: z.object({ done: z.int(), total: z.int() }).describe('Counted in resources.'),
    etaSeconds: z
      .number()
      .nullable()
      .describe('The time left, of a rollback too. Null once it has ended.'),
    forecast: z
      .object({
        fraction: z.number().describe('Progress from 0 to 1, weighted by time. It never falls.'),
        totalSeconds: z.number().describe('What was expected when the job was asked for.'),
        leastSeconds: z.number().describe('How far `etaSeconds` can count down without news.'),
        basis: basisSchema,
      })
      .nullable(),
    stalls: z.array(stallSchema).describe('What is running well past its usual time.'),
    rollback: z.boolean().describe('Whether what a failed launch made is removed again.'),
    cause: causeSchema.nullable().describe('Set at the first failure, before any rollback ends.'),
    previewId: z.string().nullable().describe('Of an update: the preview that it carries out.'),
    action: actionRecordSchema
      .nullable()
      .describe('Of an action: what came of it on each instance.'),
    createdAt: timeSchema,
    finishedAt: timeSchema.nullable(),
  })
  .meta({ id: 'Job' });
export type Job = z.infer<typeof jobSchema>;

export const queuePositionSchema = z
  .int()
  .nullable()
  .describe(
    'Its place among the jobs that wait to write to its account and region. Null once AWS is at work.',
  );

export const listedJobSchema = jobSchema
  .extend({
    environment: z.object({
      id: z.string(),
      name: z.string(),
      status: z.enum(ENVIRONMENT_STATUSES),
    }),
    blueprint: z.object({ slug: z.string(), version: z.int() }),
    adopted: z
      .boolean()
      .describe('Whether that stands for an adopted stack, and is in no catalog.'),
    target: z.string(),
    simulated: z.boolean(),
    requestedBy: principalRefSchema,
    queuePosition: queuePositionSchema,
    attempts: z.int().describe('1, and one more for each call to AWS that had to be made again.'),
    lostContact: lostContactSchema.nullable(),
  })
  .meta({ id: 'ListedJob' });
export type ListedJob = z.infer<typeof listedJobSchema>;

export const JOB_FILTERS = ['active', ...JOB_STATUSES] as const;

export const jobListQuerySchema = pageQuerySchema.extend({
  status: z.enum(JOB_FILTERS).optional().describe('`active` is all that have not ended.'),
});
export type JobListQuery = z.output<typeof jobListQuerySchema>;

export const jobQuerySchema = z.object({
  job: countSchema.min(1).optional().describe("A job's number in the environment."),
});
