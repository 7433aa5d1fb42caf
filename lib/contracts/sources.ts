import { z } from 'zod';
import { branchFault, folderFault, intervalFault, urlFault } from '@/lib/domain/source-settings';
import { findingSchema, timeSchema } from './common';

/** The code of the finding for a blueprint whose slug the source does not hold. */
export const SLUG_TAKEN = 'slug_taken';

export const syncedBlueprintSchema = z.object({
  slug: z.string(),
  folder: z.string().describe('Its folder or its template, in the repository.'),
  outcome: z
    .enum(['published', 'held', 'unchanged', 'refused', 'removed'])
    .describe('A `held` one is saved, and goes live once it has passed its rehearsal.'),
  version: z.int().nullable().describe('The version that is live.'),
  findings: z.array(findingSchema).describe('Why it was refused.'),
});
export type SyncedBlueprint = z.infer<typeof syncedBlueprintSchema>;

export const sourceSchema = z
  .object({
    name: z.string(),
    url: z.string(),
    branch: z.string().nullable(),
    folder: z.string(),
    hasToken: z.boolean(),
    interval: z.string().nullable().describe('Null syncs only on demand.'),
    syncing: z.boolean(),
    syncedAt: timeSchema.nullable().describe('When the last attempt ended.'),
    commit: z.string().nullable().describe('The last commit that was read.'),
    error: z.string().nullable().describe('Why the last attempt could not read the repository.'),
    blueprints: z.array(syncedBlueprintSchema),
  })
  .meta({ id: 'Source' });
export type Source = z.infer<typeof sourceSchema>;

function checkedText(max: number, faultOf: (text: string) => string | undefined) {
  return z
    .string()
    .trim()
    .max(max, { abort: true })
    .superRefine((text, context) => {
      const message = faultOf(text);
      if (message) context.addIssue({ code: 'custom', message });
    });
}

export const putSourceSchema = z.strictObject({
  url: checkedText(2000, urlFault).describe(
    "An https, http, ssh, git or file URL, user@host:path, or a path on the portal's machine.",
  ),
  branch: checkedText(255, branchFault)
    .nullable()
    .optional()
    .describe("A branch or a tag. Defaults to the repository's own default."),
  folder: checkedText(255, folderFault)
    .default('')
    .describe('One blueprint, or a folder of them. Defaults to the top.'),
  token: checkedText(4096, (token) =>
    /^[\x20-\x7e]*$/.test(token)
      ? undefined
      : 'It holds characters that no token has. Copy it again.',
  )
    .nullable()
    .optional()
    .describe('For HTTPS: TOKEN or USER:TOKEN. Left out it is kept, and null removes it.'),
  interval: checkedText(20, intervalFault)
    .nullable()
    .default('5m')
    .describe('Null syncs only on demand.'),
});
export type PutSource = z.output<typeof putSourceSchema>;
