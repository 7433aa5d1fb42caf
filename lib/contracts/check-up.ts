import { z } from 'zod';
import { AREAS, CHECK_OUTCOMES, type Area } from '@/lib/domain/check-up/check';
import {
  LAUNCH_CHECK_STATUSES,
  RESULTS,
  type LaunchCheckStatus,
} from '@/lib/domain/check-up/launch-check';

export const checkUpSchema = z
  .object({
    ok: z.boolean().describe('Whether no check has failed. Warnings do not count.'),
    checks: z.array(
      z.object({
        area: z.enum(Object.keys(AREAS) as Area[]),
        outcome: z.enum(CHECK_OUTCOMES),
        message: z.string(),
        remedy: z.string().nullable(),
      }),
    ),
  })
  .meta({ id: 'CheckUp' });
export type CheckUp = z.infer<typeof checkUpSchema>;

const lineSchema = z.object({
  id: z.string(),
  title: z.string(),
  result: z.enum(RESULTS),
  detail: z.string().nullable().describe('What was seen, or why it cannot be tested this way.'),
});
export type LaunchCheckLine = z.infer<typeof lineSchema>;

export const launchCheckSchema = z
  .object({
    id: z.string(),
    target: z.string(),
    simulated: z.boolean(),
    status: z.enum(Object.keys(LAUNCH_CHECK_STATUSES) as LaunchCheckStatus[]),
    createdAt: z.iso.datetime(),
    finishedAt: z.iso.datetime().nullable(),
    error: z.string().nullable(),
    remaining: z.array(z.string()).describe('The stacks that could not be deleted.'),
    stages: z.array(lineSchema),
    assumptions: z.array(lineSchema),
  })
  .meta({ id: 'LaunchCheck' });
export type LaunchCheck = z.infer<typeof launchCheckSchema>;
