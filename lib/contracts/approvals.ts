import { z } from 'zod';
import { APPROVAL_STATUSES } from '@/lib/domain/guardrails/approval';
import { ACTIONS } from '@/lib/domain/guardrails/judge';
import { WEEKDAYS } from '@/lib/domain/typed-time';
import { environmentRefSchema, pageQuerySchema, timeSchema } from './common';
import { needSchema } from './guardrails';
import { principalRefSchema } from './principals';

const remark = z.string().trim().max(1000).optional();

export const reasonSchema = remark.describe('For the approver, should a guardrail ask for one.');

export const approvalSchema = z
  .object({
    id: z.string(),
    kind: z.enum(ACTIONS),
    status: z.enum(APPROVAL_STATUSES),
    environment: environmentRefSchema,
    blueprint: z.object({ slug: z.string(), version: z.int(), hash: z.string() }),
    target: z.string(),
    simulated: z.boolean(),
    requestedBy: principalRefSchema,
    reason: z.string().nullable(),
    needs: z.array(needSchema),
    leaseSeconds: z
      .int()
      .nullable()
      .describe('How long it would run from the yes on. Null is for ever.'),
    repeat: z
      .array(z.enum(WEEKDAYS))
      .describe('The days on which a booking would launch it again.'),
    readyBy: timeSchema.nullable(),
    hourly: z.number().describe('Estimated US dollars, for what has a price.'),
    unpriced: z.int().describe('Resources whose price is not known.'),
    usagePriced: z.int().describe('Resources that are charged by usage.'),
    canDecide: z.boolean().describe('Whether the caller can give or refuse a yes that it lacks.'),
    canWithdraw: z.boolean(),
    decidedBy: principalRefSchema.nullable(),
    comment: z.string().nullable(),
    createdAt: timeSchema,
    decidedAt: timeSchema.nullable(),
    lapsesAt: timeSchema,
  })
  .meta({ id: 'Approval' });
export type Approval = z.infer<typeof approvalSchema>;

export const approvalQuerySchema = pageQuerySchema.extend({
  status: z.enum(APPROVAL_STATUSES).optional(),
});
export type ApprovalQuery = z.output<typeof approvalQuerySchema>;

export const decisionSchema = z.strictObject({ comment: remark });
export type Decision = z.output<typeof decisionSchema>;
