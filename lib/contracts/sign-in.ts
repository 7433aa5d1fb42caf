import { z } from 'zod';
import { ROLES } from '@/lib/domain/roles';
import { PROVIDER_KINDS } from '@/lib/domain/sign-in/profile';
import { nameSchema } from './common';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const URL_RULE = 'Give an https address, such as https://example.okta.com.';

export function isPrivateUrl(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, hostname } = new URL(text);
  return protocol === 'https:' || (protocol === 'http:' && LOOPBACK.includes(hostname));
}

const providerUrlSchema = z
  .string()
  .trim()
  .max(500)
  .overwrite((text) => (text && !text.includes('://') ? `https://${text}` : text))
  .refine((text) => isPrivateUrl(text) && !/[\s@?#]/.test(text), { error: URL_RULE, abort: true })
  // Consoles often show the discovery document's address instead of the issuer's.
  .overwrite((text) =>
    URL.canParse(text)
      ? new URL(text).href.replace(/(\/\.well-known\/openid-configuration)?\/*$/, '')
      : text,
  );

const listOf = (item: z.ZodString) =>
  z
    .array(item)
    .max(100)
    .overwrite((items) => [...new Set(items)])
    .default([]);

const groupSchema = z.string().trim().min(1, 'Name the group.').max(300);

const domainSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(253)
  .overwrite((text) => text.replace(/^\*?@/, ''))
  .regex(/^[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)+$/u, 'Give whole domains, such as example.com.');

const organizationSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(300)
  .overwrite((text) => text.replace(/^(@|https:\/\/[^/]+\/(orgs\/)?)|\/$/g, ''))
  .regex(
    /^[\w-]+$/,
    'Give organisations by the names in their addresses, such as acme. A team is a group.',
  );

const mappingSchema = z
  .strictObject({ group: groupSchema, role: z.enum(ROLES).optional(), team: nameSchema.optional() })
  .refine(({ role, team }) => role ?? team, 'Give each group a role, a team or both.');

export const putProviderSchema = z.strictObject({
  kind: z.enum(PROVIDER_KINDS),
  label: z.string().trim().min(1).max(60).optional().describe('Shown on its button.'),
  url: providerUrlSchema.optional().describe("The issuer, or a GitHub Enterprise's address."),
  clientId: z.string().trim().min(1, 'Give the client ID.').max(500),
  clientSecret: z
    .string()
    .trim()
    .min(1)
    .max(2000)
    .optional()
    .describe('Left out, it is kept, unless the address changes.'),
  enabled: z.boolean().default(true),
  scopes: listOf(
    z
      .string()
      .trim()
      .regex(/^[!#-[\]-~]{1,200}$/, 'Give one scope each, such as groups.'),
  ).describe('Asked for besides `openid email profile`.'),
  groupsClaim: z.string().trim().min(1).max(200).default('groups'),
  trustAddresses: z
    .boolean()
    .default(false)
    .describe('Takes an address as verified where the provider does not say.'),
  domains: listOf(domainSchema).describe('A verified address at one of these may join.'),
  groups: listOf(groupSchema).describe("Their members may join. GitHub's are `ORG/TEAM`."),
  organizations: listOf(organizationSchema).describe('On GitHub. Their members may join.'),
  defaultRole: z
    .enum(ROLES)
    .exclude(['admin'])
    .default('developer')
    .describe('Of those whom no group gives one.'),
  mappings: z.array(mappingSchema).max(1000).default([]),
});
export type PutProvider = z.output<typeof putProviderSchema>;

export const providerSchema = z
  .object({
    name: z.string(),
    kind: z.enum(PROVIDER_KINDS),
    label: z.string(),
    url: z.string(),
    clientId: z.string(),
    enabled: z.boolean(),
    scopes: z.array(z.string()),
    groupsClaim: z.string(),
    trustAddresses: z.boolean(),
    domains: z.array(z.string()),
    groups: z.array(z.string()),
    organizations: z.array(z.string()),
    defaultRole: z.enum(ROLES).exclude(['admin']),
    mappings: z.array(
      z.object({ group: z.string(), role: z.enum(ROLES).optional(), team: z.string().optional() }),
    ),
    redirectUri: z.string().describe('To register at the provider.'),
    peopleCount: z.int(),
  })
  .meta({ id: 'SignInProvider' });
export type Provider = z.infer<typeof providerSchema>;

/** A provider as a request that would leave it as it is. */
export function settingsOf({ name, redirectUri, peopleCount, ...settings }: Provider) {
  return settings;
}

export const providerTestSchema = z.object({
  ok: z.boolean(),
  checks: z.array(
    z.object({ outcome: z.enum(['passed', 'warning', 'failed']), message: z.string() }),
  ),
});
export type ProviderTest = z.infer<typeof providerTestSchema>;
export type ProviderCheck = ProviderTest['checks'][number];
