import { z } from 'zod';
import { readDollars, readSum } from '@/lib/domain/cost/dollars';
import { EFFECTS } from '@/lib/domain/guardrails/rule';
import { versionNumberSchema } from './blueprints';
import { durationSchema, findingSchema, nameSchema, ttlSchema } from './common';
import { inputsSchema } from './form';

const MAX_ITEMS = 200;

const names = z.array(nameSchema).max(1000).default([]);

/** An empty list sets no limit. */
const listOf = (item: z.ZodString) =>
  z
    .array(item)
    .max(MAX_ITEMS)
    .transform((items) => (items.length > 0 ? [...new Set(items)] : undefined))
    .optional();
const word = z.string().trim().min(1).max(400);

const COUNT_RULE = 'Give a whole number from 0 to 100,000.';
const count = z.int(COUNT_RULE).min(0, COUNT_RULE).max(100_000, COUNT_RULE).optional();

function amount(read: typeof readSum, rule: string) {
  return z
    .union([z.number(), z.string()], rule)
    .transform((given, context) => {
      const value = typeof given === 'number' ? given : read(given);
      if (value === undefined || value < 0 || value > 1e9) context.addIssue(rule);
      return value ?? z.NEVER;
    })
    .optional();
}
const sum = amount(
  readSum,
  'Give US dollars, such as 1,500 or 99.50. A point marks the cents, never thousands.',
);

export const putGuardrailSchema = z.strictObject({
  targets: names.describe('Those that it covers. With none, it covers all.'),
  teams: names.describe("It covers their members' environments. With none, everyone's."),
  blueprints: names.describe('Those that it covers. With none, it covers all.'),
  resourceTypes: listOf(
    word.regex(
      /^!?(?=.*(::|\*))[\w:*@-]+$/,
      'Give types such as AWS::S3::Bucket, AWS::EC2::* or !AWS::IAM::*.',
    ),
  ).describe('Those allowed. `*` stands for anything, and `!` in front excludes.'),
  instanceSizes: listOf(
    word.regex(/^!?[\w.*-]+$/, 'Give sizes such as t3.micro, t4g.* or !*.metal.'),
  ).describe('Those allowed, in any service: `t4g.*` covers `db.t4g.micro` too.'),
  requiredTags: listOf(
    word
      .overwrite((tag) => tag.replace(/\s*=\s*/, '='))
      .regex(/^[^=]+(=.+)?$/, 'Give tags such as CostCenter or Stage=dev*.'),
  ).describe('`Key`, or `Key=pattern`, on every resource that takes tags.'),
  longestLease: durationSchema.optional(),
  maxPerPerson: count,
  maxPerTeam: count,
  maxPerTarget: count,
  maxHourlyCost: amount(readDollars, 'Give US dollars, such as 2 or 0.25.').describe(
    'Estimated US dollars, as are the next two.',
  ),
  maxLeaseCost: sum,
  monthlyBudget: sum.describe('For each of its teams or, if it names none, for each target.'),
  trusted: listOf(word).describe(
    'Transforms, template URLs and resource types that pass though they cannot be evaluated or priced.',
  ),
  effect: z
    .enum(EFFECTS)
    .default('refuse')
    .describe('With `approval` and no limit, every request needs a yes.'),
  approvers: names.describe('The teams whose members may approve. Admins always may.'),
  note: z.string().trim().max(500).nullish().describe('Shown to whoever it stops.'),
});
export type PutGuardrail = z.output<typeof putGuardrailSchema>;
export type TypedGuardrail = z.input<typeof putGuardrailSchema>;

const texts = z.array(z.string());

export const guardrailSchema = z
  .object({
    name: z.string(),
    targets: texts,
    teams: texts,
    blueprints: texts,
    resourceTypes: texts.optional(),
    instanceSizes: texts.optional(),
    requiredTags: texts.optional(),
    longestLease: z.string().optional(),
    maxPerPerson: z.int().optional(),
    maxPerTeam: z.int().optional(),
    maxPerTarget: z.int().optional(),
    maxHourlyCost: z.number().optional(),
    maxLeaseCost: z.number().optional(),
    monthlyBudget: z.number().optional(),
    trusted: texts.optional(),
    effect: z.enum(EFFECTS),
    approvers: texts,
    note: z.string().nullable(),
    allows: texts.describe('Each of its limits in words.'),
  })
  .meta({ id: 'Guardrail' });
export type Guardrail = z.infer<typeof guardrailSchema>;

export const needSchema = z
  .object({
    rule: z.string().describe('The guardrail that asks for a yes.'),
    reasons: texts,
    note: z.string().nullable(),
    approvers: texts.describe('The teams whose members may give it, besides the admins.'),
    approvedBy: z.object({ id: z.string(), name: z.string() }).nullable(),
  })
  .meta({ id: 'Need' });

const ref = z.string().trim().toLowerCase().max(254);

export const admissionRequestSchema = z.discriminatedUnion('action', [
  z.strictObject({
    action: z.literal('launch'),
    blueprint: nameSchema,
    version: versionNumberSchema.optional(),
    target: nameSchema.optional(),
    preset: z.string().max(200).optional(),
    inputs: inputsSchema.default({}).describe('One that is at fault counts as not known.'),
    ttl: ttlSchema.optional(),
    environment: ref.optional().describe('The one that would be launched again.'),
  }),
  z.strictObject({ action: z.literal('update'), environment: ref, preview: z.string().max(100) }),
  z.strictObject({ action: z.literal('extend'), environment: ref, ttl: ttlSchema }),
]);
export type AdmissionRequest = z.output<typeof admissionRequestSchema>;

export const admissionSchema = z
  .object({
    outcome: z.enum(['allowed', 'approval', 'refused']),
    findings: z.array(findingSchema).describe('Errors are what would refuse it.'),
    needs: z.array(needSchema).describe('The yeses that it would wait for.'),
    rules: z
      .array(
        z.object({
          name: z.string(),
          effect: z.enum(EFFECTS),
          allows: texts,
          inUse: texts.describe('What is taken already of its quotas and budget, in words.'),
        }),
      )
      .describe('The guardrails that cover it.'),
    longestLeaseSeconds: z
      .int()
      .nullable()
      .describe('The longest that needs no yes. A default lease is cut to this.'),
  })
  .meta({ id: 'Admission' });
export type Admission = z.infer<typeof admissionSchema>;
