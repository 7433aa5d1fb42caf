import { z } from 'zod';
import { ROLES } from '@/lib/domain/roles';
import { DAY } from '@/lib/domain/typed-time';
import { durationSchema, nameSchema, timeSchema } from './common';
import { emailSchema, principalRefSchema } from './principals';

export const USUAL_INVITATION_TTL = '7d';

export const invitationSchema = z
  .object({
    id: z.string(),
    email: z.string().nullable().describe('Null lets anyone who has the link join.'),
    role: z.enum(ROLES),
    teams: z.array(z.string()),
    status: z.enum(['open', 'accepted', 'revoked', 'expired']),
    inviter: principalRefSchema,
    acceptedBy: z.string().nullable(),
    createdAt: timeSchema,
    expiresAt: timeSchema,
  })
  .meta({ id: 'Invitation' });
export type Invitation = z.infer<typeof invitationSchema>;

export const newInvitationSchema = invitationSchema.extend({
  url: z.string().describe('Shown only this once.'),
});
export type NewInvitation = z.infer<typeof newInvitationSchema>;

export const inviteSchema = z.strictObject({
  email: emailSchema.optional().describe('Only this address can join with it.'),
  role: z.enum(ROLES).default('developer'),
  teams: z.array(nameSchema).max(200).default([]),
  ttl: durationSchema
    .refine((seconds) => seconds <= 30 * DAY, 'An invitation may last up to 30d.')
    .prefault(USUAL_INVITATION_TTL),
});
export type Invite = z.output<typeof inviteSchema>;

export const acceptInvitationSchema = z.strictObject({
  token: z.string().trim().max(100),
  email: emailSchema.optional(),
  name: z.string().trim().max(100).optional(),
});
export type AcceptInvitation = z.output<typeof acceptInvitationSchema>;
