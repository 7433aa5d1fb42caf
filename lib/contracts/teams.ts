import { z } from 'zod';
import { nameSchema } from './common';
import { handleSchema, principalRefSchema } from './principals';

export const teamSchema = z
  .object({
    name: z.string(),
    memberCount: z.int(),
    members: z
      .array(
        principalRefSchema.extend({
          handle: z.string(),
          provider: z.string().optional().describe('The provider whose groups made them a member.'),
        }),
      )
      .optional()
      .describe('Shown to admins and to its members.'),
    blueprints: z
      .array(z.string())
      .optional()
      .describe('Those limited to it. Shown with `members`.'),
    targets: z.array(z.string()).optional().describe('Those limited to it. Shown with `members`.'),
  })
  .meta({ id: 'Team' });
export type Team = z.infer<typeof teamSchema>;

export const putTeamSchema = z.strictObject({
  members: z
    .array(handleSchema)
    .max(5000)
    .optional()
    .describe('All its members. Left out, they stay as they are.'),
});

export const teamLimitSchema = z.strictObject({
  teams: z.array(nameSchema).max(1000).describe('None opens it to everyone.'),
});
export type TeamLimit = z.output<typeof teamLimitSchema>;

export const limitedToSchema = z
  .array(z.string())
  .describe('The teams that it is limited to. With none, it is open to everyone.');
