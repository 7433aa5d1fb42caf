import { z } from 'zod';
import { AUDIT_OUTCOMES } from '@/lib/domain/audit/actions';
import { readTimeZone } from '@/lib/domain/typed-time';
import { pageQuerySchema, timeSchema, typed } from './common';
import { principalRefSchema } from './principals';

export const auditEntrySchema = z
  .object({
    id: z.int(),
    at: timeSchema,
    actor: principalRefSchema.extend({
      handle: z.string().describe("A person's address, or a service account's name."),
    }),
    via: z.string().describe('How the actor signed in, such as `session` or `token`.'),
    token: z.object({ id: z.string(), name: z.string() }).nullable(),
    address: z.string().nullable().describe("The client's IP address; of IPv6, its /64."),
    action: z.string().describe('Such as `environment.launch` or `refused.reveal_secret`.'),
    outcome: z.enum(AUDIT_OUTCOMES),
    subject: z.object({ id: z.string(), name: z.string() }),
    summary: z.string().describe('The entry as a sentence, whose wording may change.'),
    details: z.record(z.string(), z.unknown()).describe('A change has `before` and `after`.'),
  })
  .meta({ id: 'AuditEntry' });
export type AuditEntry = z.infer<typeof auditEntrySchema>;

const text = (meaning: string) => z.string().trim().max(254).optional().describe(meaning);
const MOMENT = 'A day, an ISO 8601 time, or how long ago, such as `7d`.';

export const auditFilterSchema = z.object({
  search: text('Words that must all be in the entry. The start of a word is enough.'),
  actor: text('An address, a name or an id.'),
  token: text("A token's id or name."),
  action: text('An action, or how it starts: `environment.reveal`, `target`.'),
  subject: text('The name or id of what was acted on.'),
  outcome: z.enum(AUDIT_OUTCOMES).optional(),
  since: text(MOMENT),
  until: text(`${MOMENT} A day is included.`),
  timeZone: typed(readTimeZone, 'Give a time zone such as Europe/Berlin.')
    .optional()
    .describe('For days and times that have no offset. UTC by default.'),
});
export type AuditFilter = z.output<typeof auditFilterSchema>;

export const auditQuerySchema = auditFilterSchema.extend(pageQuerySchema.shape);
export type AuditQuery = z.output<typeof auditQuerySchema>;

export const AUDIT_FORMATS = ['csv', 'jsonl'] as const;
export type AuditFormat = (typeof AUDIT_FORMATS)[number];
