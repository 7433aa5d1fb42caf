import { z } from 'zod';
import { findingSchema } from './common';

export const PROBLEM_MEDIA_TYPE = 'application/problem+json';

/** Every `code` that the API answers with, and its HTTP status. */
export const PROBLEM_STATUS = {
  malformed_request: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  wrong_method: 405,
  conflict: 409,
  too_large: 413,
  invalid_input: 422,
  aws_refused: 422,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
} as const;
export type ProblemCode = keyof typeof PROBLEM_STATUS;

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string().describe('What went wrong and what to do, for a person to read.'),
    code: z.enum(Object.keys(PROBLEM_STATUS) as ProblemCode[]),
    findings: z.array(findingSchema).optional(),
    command: z.string().optional().describe("A command that mends it, on the portal's machine."),
    requestId: z
      .string()
      .optional()
      .describe("Of a 500: what finds its lines in the portal's log."),
    retryAfter: z.int().optional().describe('The seconds to wait, as in the Retry-After header.'),
  })
  .meta({ id: 'Problem', description: 'An error, in the form of RFC 9457.' });
export type Problem = z.infer<typeof problemSchema>;
