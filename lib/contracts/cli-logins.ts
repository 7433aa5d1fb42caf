import { z } from 'zod';
import { TOKEN_SCOPES } from '@/lib/domain/roles';
import { DAY } from '@/lib/domain/typed-time';
import { durationSchema, timeSchema } from './common';
import { LONGEST_TOKEN_DAYS, type IssuedToken } from './tokens';

export const USUAL_LOGIN_TTL = '30d';

/** As people type it: in either case, with or without its hyphen. */
export const loginCodeSchema = z
  .string()
  .max(40)
  .overwrite((typed) =>
    typed
      .toUpperCase()
      .replace(/[^A-Z0-9]/g, '')
      .replace(/^.{4}/, '$&-'),
  );

export const startLoginSchema = z.strictObject({
  machine: z.string().trim().min(1).max(64),
  scope: z.enum(TOKEN_SCOPES).default('full'),
  ttl: durationSchema
    .refine(
      (seconds) => seconds <= LONGEST_TOKEN_DAYS * DAY,
      `A login may last up to ${LONGEST_TOKEN_DAYS}d.`,
    )
    .prefault(USUAL_LOGIN_TTL),
});
export type StartLogin = z.output<typeof startLoginSchema>;

export interface StartedLogin {
  /** Known only to the command, which collects its token with it. */
  secret: string;
  code: string;
  url: string;
  expiresAt: string;
}

export const collectLoginSchema = z.strictObject({ secret: z.string().max(100) });
export type CollectedLogin = { status: 'waiting' } | { status: 'approved'; issued: IssuedToken };

export const endLoginSchema = z.strictObject({ token: z.string().max(200) });

export const answerLoginSchema = z.strictObject({ approved: z.boolean() });

export const cliLoginSchema = z
  .object({
    code: z.string(),
    machine: z.string().describe('As the command calls it.'),
    address: z.string().describe('Where the request came from.'),
    scope: z.enum(TOKEN_SCOPES),
    ttlSeconds: z.int(),
    createdAt: timeSchema,
    approved: z.boolean().nullable(),
  })
  .meta({ id: 'CliLogin' });
export type CliLogin = z.infer<typeof cliLoginSchema>;
