import { z } from 'zod';
import { APPROVAL_STATUSES } from '@/lib/domain/guardrails/approval';
import { approvalSchema } from './approvals';
import { timeSchema } from './common';
import { estimateSchema } from './cost';
import { principalRefSchema } from './principals';
import { previewSchema } from './updates';

export const approvalDetailSchema = approvalSchema
  .extend({
    owner: principalRefSchema,
    seesEnvironment: z.boolean().describe('Whether the caller may open the environment.'),
    expiresAt: timeSchema.nullable().describe("The environment's deadline as it stands."),
    replacedBy: z
      .string()
      .nullable()
      .describe('The id of the request that waits in the place of a withdrawn one.'),
    earlier: z
      .object({
        id: z.string(),
        status: z.enum(APPROVAL_STATUSES),
        comment: z.string().nullable(),
        createdAt: timeSchema,
        differences: z
          .array(
            z.object({
              label: z.string(),
              before: z.string().nullable(),
              after: z.string().nullable(),
            }),
          )
          .describe('Secrets are not compared.'),
      })
      .nullable()
      .describe('The request of the same kind before this one, unless that was approved.'),
    estimate: estimateSchema.describe('At the rates of when it was asked.'),
    mayReplace: z
      .boolean()
      .describe('Whether an update may replace and remove resources without asking again.'),
    inputs: z
      .array(
        z.object({ name: z.string(), label: z.string(), value: z.string(), given: z.boolean() }),
      )
      .describe('Every input with the value in force. Secrets read `****`.'),
    resources: z.array(
      z.object({ path: z.string(), resourceType: z.string(), sizes: z.array(z.string()) }),
    ),
    files: z
      .array(z.object({ name: z.string(), body: z.string() }))
      .describe(
        'The templates as they would be sent, and the scripts of the steps. Secrets are masked.',
      ),
    preview: previewSchema.nullable().describe('Of an update: what CloudFormation would change.'),
  })
  .meta({ id: 'ApprovalDetail' });
export type ApprovalDetail = z.infer<typeof approvalDetailSchema>;
