import { z } from 'zod';
import type { ResourceGraph } from '@/lib/domain/blueprint/graph';
import { countSchema, findingSchema, pageQuerySchema, timeSchema } from './common';
import { launchFormSchema } from './form';
import { principalRefSchema } from './principals';
import { heldSchema, rehearsalSummarySchema } from './rehearsals';
import { limitedToSchema } from './teams';

export const BLUEPRINT_STATUSES = ['draft', 'published', 'deprecated', 'archived'] as const;

export const filesSchema = z
  .record(z.string(), z.string())
  .describe('Text by path. The root is template.yaml, .yml or .json, or the only template.');
export const versionNumberSchema = z.int().min(1).max(2_147_483_647);
export const MAX_NOTE_LENGTH = 2000;
export const noteSchema = z.string().trim().max(MAX_NOTE_LENGTH);

const summarySchema = z.object({
  name: z.string(),
  description: z.string().nullable(),
  icon: z.string().nullable().describe("An emoji, or the name of one of the portal's icons."),
  tags: z.array(z.string()),
  resourceTypes: z.array(z.object({ type: z.string(), count: z.int() })),
});

const graphSchema = z
  .object({
    file: z.string(),
    nodes: z.array(
      z.object({
        logicalId: z.string(),
        resourceType: z.string(),
        condition: z.string().nullable(),
        line: z.int(),
        needs: z.array(z.string()),
        nestedFile: z.string().nullable(),
      }),
    ),
  })
  .meta({ id: 'ResourceGraph' }) satisfies z.ZodType<ResourceGraph>;

/** What follows from a blueprint's files alone. */
export const previewSchema = summarySchema.extend({
  ...launchFormSchema.shape,
  templatePath: z.string().describe('The root template.'),
  readme: z.string().nullable().describe('Markdown, in which HTML stays text.'),
  graphs: z.array(graphSchema).describe("One per template, the root's first."),
});
export type Preview = z.infer<typeof previewSchema>;

export const blueprintSchema = summarySchema
  .extend({
    slug: z.string(),
    status: z
      .enum(BLUEPRINT_STATUSES)
      .describe('A deprecated one launches with a notice, and an archived one not at all.'),
    statusNote: z.string().nullable().describe('Why it is deprecated or archived.'),
    source: z.string().nullable().describe('The git source that alone may change it.'),
    teams: limitedToSchema,
    currentVersion: z.int().nullable().describe('What a launch takes unless it names another.'),
    version: z.int(),
    hash: z.string().describe("SHA-256 of the version's files."),
    published: z.boolean().describe('Only curators see and launch an unpublished version.'),
    createdAt: timeSchema.describe('When this version was saved.'),
    rehearsal: rehearsalSummarySchema.optional().describe('Only of one that is rehearsed.'),
    held: heldSchema.optional().describe('For curators: the version that must pass to go live.'),
  })
  .meta({ id: 'Blueprint' });
export type Blueprint = z.infer<typeof blueprintSchema>;

export const blueprintDetailSchema = blueprintSchema
  .extend({
    ...previewSchema.shape,
    findings: z.array(findingSchema).describe('The warnings and notes that it was saved with.'),
    outline: z.array(z.string()).describe('What `blueprint.yaml` adds to a launch, in sentences.'),
    capabilities: z.array(z.string()),
    awsOnlyTransforms: z.array(z.string()).describe('Those that the simulator cannot run.'),
    largeTemplate: z.boolean().describe('Large or nested, so the target needs a bucket.'),
    suggestedName: z.string().describe("A name that none of the caller's environments has."),
  })
  .meta({ id: 'BlueprintDetail' });
export type BlueprintDetail = z.infer<typeof blueprintDetailSchema>;

export const catalogQuerySchema = pageQuerySchema.extend({
  search: z
    .string()
    .trim()
    .max(100)
    .optional()
    .describe('Words of a slug, name, description, tag or resource type.'),
  tag: z.string().trim().toLowerCase().max(40).optional(),
  status: z.enum(BLUEPRINT_STATUSES).optional().describe('Without it, all but the archived.'),
});
export type CatalogQuery = z.output<typeof catalogQuerySchema>;

export const blueprintQuerySchema = z.object({
  version: countSchema.optional(),
  target: z.string().max(100).optional().describe('Whose form to give. Defaults to `local`.'),
});
export type BlueprintQuery = z.output<typeof blueprintQuerySchema>;

export const putBlueprintSchema = z.strictObject({
  files: filesSchema,
  publish: z.boolean().default(true),
  note: noteSchema.optional().describe('What changed, kept with a new version.'),
});
export type PutBlueprint = z.output<typeof putBlueprintSchema>;

export const putStatusSchema = z.strictObject({
  status: z.enum(['published', 'deprecated', 'archived']),
  note: noteSchema.optional().describe('Shown with it: why, and what to use instead.'),
});
export type PutStatus = z.output<typeof putStatusSchema>;

export const versionSchema = z
  .object({
    number: z.int(),
    hash: z.string(),
    note: z.string().nullable(),
    author: principalRefSchema,
    commit: z.string().nullable().describe('The git commit that it was synced from.'),
    current: z.boolean(),
    createdAt: timeSchema,
    publishedAt: timeSchema.nullable(),
  })
  .meta({ id: 'Version' });
export type BlueprintVersion = z.infer<typeof versionSchema>;

export const versionFilesSchema = versionSchema.extend({ files: filesSchema });
export type VersionFiles = z.infer<typeof versionFilesSchema>;

export const diffSchema = z
  .object({
    from: z.int(),
    to: z.int(),
    files: z.array(
      z.object({
        path: z.string(),
        change: z.enum(['added', 'changed', 'removed']),
        hunks: z.array(
          z.object({
            oldStart: z.int(),
            oldLines: z.int(),
            newStart: z.int(),
            newLines: z.int(),
            lines: z.array(z.string()).describe('Each starts with a space, + or -.'),
          }),
        ),
      }),
    ),
  })
  .meta({ id: 'Diff' });
export type Diff = z.infer<typeof diffSchema>;
