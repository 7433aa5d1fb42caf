import { z } from 'zod';
import { ROLES } from '@/lib/domain/roles';
import { environmentRefSchema, timeSchema } from './common';

export { ROLES, type Role } from '@/lib/domain/roles';

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(/^[^\s@,"]+@[^\s@,"]+$/, 'Give an email address, such as name@example.com.');

/** A person's address, or a service account's name. */
export const handleSchema = z
  .string()
  .trim()
  .toLowerCase()
  .min(1)
  .max(254)
  .describe("A person's address, or a service account's name.");

export const principalRefSchema = z.object({ id: z.string(), name: z.string() });

export const principalSchema = principalRefSchema
  .extend({
    kind: z.enum(['person', 'service_account']),
    role: z.enum(ROLES),
    email: z.string().nullable(),
    contact: z.string().nullable().describe('The address of the person behind a service account.'),
    teams: z.array(z.string()),
    identities: z.array(z.string()).describe('The providers that they have signed in through.'),
    roleFrom: z.string().nullable().describe('The provider that sets the role at each sign-in.'),
    addressConfirmed: z.boolean().describe('False if they typed it in to accept an invitation.'),
    tokenCount: z.int(),
    createdAt: timeSchema,
  })
  .meta({ id: 'Principal' });
export type Principal = z.infer<typeof principalSchema>;

export const putPersonSchema = z.strictObject({
  role: z.enum(ROLES),
  name: z.string().trim().min(1).max(100).optional(),
  addressConfirmed: z
    .literal(true)
    .optional()
    .describe('Vouches for an address that they typed in, so that providers can be linked to it.'),
});
export type PutPerson = z.output<typeof putPersonSchema>;

export const removePersonSchema = z.object({
  handOverTo: emailSchema
    .optional()
    .describe('Who gets their environments and service accounts. Defaults to the caller.'),
});

export const removalSchema = z
  .object({
    person: principalRefSchema.describe('Or the service account.'),
    heir: principalRefSchema,
    environments: z
      .array(environmentRefSchema.extend({ formerName: z.string() }))
      .describe('The undeleted ones. One whose name the heir already uses gets a number.'),
    serviceAccounts: z.array(z.string()).describe('Those whose contact they were.'),
  })
  .meta({ id: 'Removal' });
export type Removal = z.infer<typeof removalSchema>;

export const putServiceAccountSchema = z.strictObject({
  role: z.enum(ROLES),
  contact: emailSchema.optional().describe("A person's address. Defaults to the creator's."),
});
export type PutServiceAccount = z.output<typeof putServiceAccountSchema>;

export const signInLinkSchema = z
  .object({ url: z.string().describe('Signs in once.'), expiresAt: timeSchema })
  .meta({ id: 'SignInLink' });
export type SignInLink = z.infer<typeof signInLinkSchema>;

export const newTokenSchema = z.object({ token: z.string().describe('Shown only this once.') });
