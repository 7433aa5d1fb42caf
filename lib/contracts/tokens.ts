import { z } from 'zod';
import { TOKEN_SCOPES } from '@/lib/domain/roles';
import { durationSchema, nameSchema, pageQuerySchema, timeSchema } from './common';
import { handleSchema, newTokenSchema, principalRefSchema } from './principals';

export const USUAL_TOKEN_TTL = '90d';
export const LONGEST_TOKEN_DAYS = 365;

export const tokenSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    owner: principalRefSchema,
    scope: z.enum(TOKEN_SCOPES),
    createdAt: timeSchema,
    expiresAt: timeSchema.nullable().describe('Null is never.'),
    expired: z.boolean(),
    lastUsedAt: timeSchema.nullable().describe('To within a minute.'),
  })
  .meta({ id: 'Token' });
export type Token = z.infer<typeof tokenSchema>;

export const issuedTokenSchema = tokenSchema.extend(newTokenSchema.shape);
export type IssuedToken = z.infer<typeof issuedTokenSchema>;

export const issueTokenSchema = z.strictObject({
  name: z.string().trim().min(1, 'Say what it is for.').max(100).describe('What it is for.'),
  scope: z.enum(TOKEN_SCOPES).default('environments'),
  ttl: z
    .union([z.literal('never'), durationSchema], {
      error: 'Give a duration with its unit, such as 8h or 90d, or "never".',
    })
    .prefault(USUAL_TOKEN_TTL)
    .describe('Up to `365d`. An admin may give more, or `never`.'),
  serviceAccount: nameSchema.optional().describe("Makes it that account's instead (admins)."),
});
export type IssueToken = z.output<typeof issueTokenSchema>;

export const tokenQuerySchema = pageQuerySchema.extend({ owner: handleSchema.optional() });
export type TokenQuery = z.output<typeof tokenQuerySchema>;
