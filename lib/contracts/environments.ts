import { z } from 'zod';
import { FINDABLE_KINDS } from '@/lib/domain/compose/findable';
import { ENVIRONMENT_STATUSES } from '@/lib/domain/lifecycle/status';
import { EVENT_CLASSES } from '@/lib/domain/timeline/event-filter';
import { approvalSchema, reasonSchema } from './approvals';
import { bookingSchema, timingShape } from './bookings';
import {
  countSchema,
  durationSchema,
  nameSchema,
  pageQuerySchema,
  resourcePathSchema,
  switchSchema,
  timeSchema,
  ttlSchema,
  withinSchema,
} from './common';
import { driftSummarySchema } from './drift';
import { inputsSchema } from './form';
import { jobQuerySchema, jobSchema } from './jobs';
import { leaseSchema } from './leases';
import { principalRefSchema } from './principals';
import { accessSchema } from './sharing';
import { scheduleSchema, sleepSchema } from './sleep';
import { lostContactSchema } from './targets';
import { receiptSchema } from './teardown';

export const environmentSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    status: z.enum(ENVIRONMENT_STATUSES),
    launched: z
      .boolean()
      .describe('Whether it has come up. If not, a PUT launches a failed one again.'),
    adopted: z
      .boolean()
      .describe('Whether it runs the template that it was adopted with, and no blueprint.'),
    owner: principalRefSchema,
    access: accessSchema,
    blueprint: z.object({
      slug: z.string(),
      version: z
        .int()
        .describe('The version that it runs. An update counts once its stacks are done.'),
      name: z.string(),
      hash: z.string().describe("The SHA-256 of that version's files."),
      commit: z.string().nullable().describe('The git commit that it was synced from.'),
      published: z.boolean().describe('False for a test launch of an unpublished version.'),
      currentVersion: z.int().nullable().describe('The version that a new launch would take.'),
      visible: z.boolean().describe('False if it is limited to teams that the caller is not in.'),
    }),
    target: z.string(),
    simulated: z.boolean(),
    inputs: z.record(z.string(), z.string()).describe('Those given. Secrets read `****`.'),
    outputs: z.record(z.string(), z.string()).describe('What is masked reads `****`.'),
    expiresAt: timeSchema.nullable().describe('When it is torn down. Null is never.'),
    lease: leaseSchema,
    protected: z.boolean().describe('Whether it refuses teardown and expiry.'),
    schedule: scheduleSchema.nullable(),
    booking: bookingSchema.nullable(),
    stacks: z.array(
      z.object({
        key: z
          .string()
          .nullable()
          .describe('What its resources are called after, if it is one of several.'),
        name: z.string(),
        stackId: z.string().nullable().describe('Null until AWS has accepted the stack.'),
        status: z.string().nullable().describe("CloudFormation's status."),
        accountId: z.string(),
        region: z.string(),
        consoleUrl: z.string().nullable(),
        terminationProtection: z.boolean().describe('Whether the portal has turned it on at AWS.'),
        protectionError: z.string().nullable().describe('Why it could not be turned on or off.'),
        changedOutsideAt: timeSchema.nullable().describe('When it was updated outside the portal.'),
        ahead: z
          .boolean()
          .describe('Whether an unfinished update has left it out of step with its environment.'),
      }),
    ),
    job: jobSchema.describe('The latest job.'),
    receipt: receiptSchema.nullable().describe('Of the last teardown, once that has ended.'),
    lostContact: lostContactSchema.nullable(),
    sequence: z.int().describe('Rises with every change, so the higher of two copies is newer.'),
    lastEventId: z.int(),
    createdAt: timeSchema,
    updatedAt: timeSchema,
  })
  .meta({ id: 'Environment' });
export type Environment = z.infer<typeof environmentSchema>;

export const resourceSchema = z
  .object({
    stack: z.string(),
    within: withinSchema,
    logicalId: z.string(),
    resourceType: z.string(),
    physicalId: z.string().nullable(),
    status: z.string().nullable().describe('Null until CloudFormation starts on it.'),
    reason: z.string().nullable(),
    updatedAt: timeSchema.nullable(),
  })
  .meta({ id: 'Resource' });
export type Resource = z.infer<typeof resourceSchema>;

const foundSchema = z.object({
  name: z.string().describe('Its key under `lookups` or `uses`.'),
  kind: z.enum([...FINDABLE_KINDS, 'environment']),
  value: z.string().describe("The ids between commas, or the environment's name."),
  environmentId: z.string().optional(),
});
export type Found = z.infer<typeof foundSchema>;

export const environmentDetailSchema = environmentSchema
  .extend({
    resources: z.array(resourceSchema),
    sleep: sleepSchema,
    timelineJob: z.int().describe('The number of its latest job that has a timeline.'),
    newerVersions: z
      .array(z.object({ version: z.int(), note: z.string().nullable() }))
      .describe(
        'The current version if it runs another, and those published in between. Newest first.',
      ),
    skippable: z
      .array(z.string())
      .describe('After a failed rollback: the resources that it failed on.'),
    approvals: z
      .array(approvalSchema)
      .describe('Its latest request of each kind that needed a yes.'),
    pool: z.string().nullable().describe('The pool that it waits in, or was taken from.'),
    drift: driftSummarySchema.nullable().describe('Its latest drift check.'),
    found: z
      .array(foundSchema)
      .describe('What its lookups, and its uses of others, came to at its launch or last update.'),
    runningStep: z
      .string()
      .nullable()
      .describe('The title of the step or probe that is under way.'),
    outputDescriptions: z.record(z.string(), z.string()),
    outputDetails: z
      .array(
        z.object({
          key: z.string(),
          label: z.string(),
          featured: z.boolean(),
          masked: z.boolean().describe('Whether all or part of its value is hidden.'),
        }),
      )
      .describe('How to show the outputs, the featured ones first.'),
    parameters: z
      .array(
        z.object({ name: z.string(), label: z.string(), value: z.string(), given: z.boolean() }),
      )
      .describe('Every parameter with the value in force, defaults included.'),
  })
  .meta({ id: 'EnvironmentDetail' });
export type EnvironmentDetail = z.infer<typeof environmentDetailSchema>;

export const putAnswerSchema = environmentDetailSchema
  .extend({
    change: z
      .enum(['created', 'updated', 'unchanged', 'requested'])
      .describe(
        'What this request has started or confirmed. `job` tells how that goes or, if it waits for a yes and so is only `requested`, `approvals`.',
      ),
  })
  .meta({ id: 'PutAnswer' });
export type PutAnswer = z.infer<typeof putAnswerSchema>;

/** The `status` and `resourceType` of an event that the portal wrote itself. */
export const NOTE_STATUS = 'NOTE';
export const NOTE_TYPE = 'Stacklease::Note';

export const eventSchema = z
  .object({
    id: z.int().describe('Counts up from 1 in each environment.'),
    at: timeSchema,
    jobId: z.string(),
    stack: z.string().describe("The stack's name."),
    within: withinSchema,
    logicalId: z.string(),
    resourceType: z.string(),
    physicalId: z.string().nullable(),
    status: z.string().describe("CloudFormation's status, or `NOTE` for the portal's own."),
    detail: z
      .string()
      .nullable()
      .describe('What AWS adds to the status, such as `CONFIGURATION_COMPLETE`.'),
    reason: z.string().nullable(),
  })
  .meta({ id: 'Event' });
export type EnvironmentEvent = z.infer<typeof eventSchema>;

export const putEnvironmentSchema = z.strictObject({
  blueprint: nameSchema,
  version: z
    .union([z.int().min(1).max(2_147_483_647), z.literal('current')], {
      error: 'Give a version\'s number, or "current".',
    })
    .optional()
    .describe('Left out, a launch takes the current one, and what is up keeps its own.'),
  target: nameSchema.optional().describe('Defaults to `local`.'),
  preset: z
    .string()
    .min(1)
    .max(200)
    .optional()
    .describe("The name of one of the blueprint's presets. `inputs` are laid over its values."),
  inputs: inputsSchema
    .default({})
    .describe('One left out or sent as `****` keeps its value; null returns it to its default.'),
  ttl: ttlSchema.optional(),
  reason: reasonSchema,
  ...timingShape,
  readyBy: timingShape.readyBy.optional(),
  allowReplacement: z
    .boolean()
    .optional()
    .describe('Lets an update replace and remove resources, or confirms the one that waits.'),
  rollback: z
    .boolean()
    .optional()
    .describe('False keeps what a failed launch has made, for you to inspect.'),
  simulateFailure: resourcePathSchema
    .max(256)
    .optional()
    .describe('On a simulated target: a resource that is to fail.'),
  simulateStall: resourcePathSchema
    .max(256)
    .optional()
    .describe('On a simulated target: a resource that is to hang.'),
});
export type PutEnvironment = z.output<typeof putEnvironmentSchema>;

const filterText = z.string().trim().toLowerCase().max(254).optional();

export const environmentFilterSchema = z.object({
  status: z.enum(ENVIRONMENT_STATUSES).optional().describe('Without it, all but the deleted.'),
  owner: filterText.describe("`me`, a person's address or a service account's name."),
  blueprint: filterText,
  tag: filterText.describe("One of its blueprint's tags."),
  target: filterText,
  olderThan: durationSchema.optional(),
  overdue: switchSchema.optional(),
  outdated: switchSchema
    .optional()
    .describe("Only those that do not run their blueprint's current version."),
  search: z
    .string()
    .trim()
    .max(100)
    .optional()
    .describe('Part of a name or a blueprint slug, or the start of an id.'),
});
export type EnvironmentFilter = z.output<typeof environmentFilterSchema>;

export const environmentQuerySchema = pageQuerySchema.extend(environmentFilterSchema.shape);
export type EnvironmentQuery = z.output<typeof environmentQuerySchema>;
export type TypedEnvironmentQuery = z.input<typeof environmentQuerySchema>;

export const afterQuerySchema = z.object({
  after: countSchema.optional().describe('Only events with a higher id.'),
});

export const eventFilterSchema = jobQuerySchema.extend({
  resource: resourcePathSchema
    .optional()
    .describe("Only this resource's, and those of what is nested in it."),
  status: z.enum(EVENT_CLASSES).optional().describe('`failed` leaves out what was only cancelled.'),
  search: z
    .string()
    .trim()
    .max(100)
    .optional()
    .describe('Words of a name, type, id, status or reason.'),
});
export type EventFilterQuery = z.output<typeof eventFilterSchema>;

export const eventQuerySchema = pageQuerySchema
  .extend(afterQuerySchema.shape)
  .extend(eventFilterSchema.shape);
export type EventQuery = z.output<typeof eventQuerySchema>;
