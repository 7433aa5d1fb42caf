import { describe, expect, it } from 'vitest';
import { putProviderSchema } from '@/lib/contracts/sign-in';
import { profileOfClaims } from '@/lib/domain/sign-in/claims';
import { returnPath } from '@/lib/domain/sign-in/paths';
import { gitHubApiOf } from '@/lib/domain/sign-in/profile';
import { ruleMet, standingAfter } from '@/lib/domain/sign-in/rules';

const email = 'ann@example.com';
const google = { iss: 'https://accounts.google.com', email, email_verified: true };
const read = (idToken, userinfo = {}, reading = {}) =>
  profileOfClaims({ iss: 'https://id.example.com', sub: '1', ...idToken }, userinfo, {
    groupsClaim: 'groups',
    trustAddresses: false,
    ...reading,
  });

describe('an address', () => {
  it.each([
    ['in another letter case', { email: 'Ann@Example.COM', email_verified: true }, {}],
    ['with the verdict as text', { email, email_verified: 'true' }, {}],
    ['in userinfo alone', {}, { email, email_verified: true }],
    ["with Entra ID's verdict", { email, xms_edov: true }, { email }],
    ['of Google Workspace', { ...google, hd: 'example.com' }, {}],
  ])('is verified %s', (_, idToken, userinfo) => {
    expect(read(idToken, userinfo).addresses).toEqual([email]);
  });

  it.each([
    ['with no verdict', { email }, {}],
    ['with the verdict "false"', { email, email_verified: 'false' }, {}],
    [
      "with another address's verdict",
      { email },
      { email: 'eve@example.com', email_verified: true },
    ],
    ['that is a user name', { preferred_username: email, email_verified: true }, {}],
    ['of a private Google account', google, {}],
    ['that only lower-cases to one', { email: '\u212aim@example.com', email_verified: true }, {}],
  ])('is not verified %s', (_, idToken, userinfo) => {
    expect(read(idToken, userinfo).addresses).toEqual([]);
  });

  it('is trusted where the provider is silent, and not where it says no', () => {
    const trusted = (claims) => read(claims, {}, { trustAddresses: true }).addresses;
    expect(trusted({ email })).toEqual([email]);
    expect(trusted({ preferred_username: email })).toEqual([email]);
    expect(trusted({ email, email_verified: false })).toEqual([]);
    expect(trusted({ email, xms_edov: false })).toEqual([]);
  });
});

it.each([
  ['groups', { groups: 'one' }, ['one']],
  ['groups', {}, []],
  ['realm_access.roles', { realm_access: { roles: ['a', 'b'] } }, ['a', 'b']],
  ['https://example.com/groups', { 'https://example.com/groups': ['a'] }, ['a']],
  ['groups', { _claim_names: { groups: 'src1' } }, null],
  ['groups', { hasgroups: true }, null],
  ['roles', { _claim_names: { groups: 'src1' } }, []],
])('the claim %s of %j gives the groups %j', (groupsClaim, claims, groups) => {
  expect(read(claims, {}, { groupsClaim }).groups).toEqual(groups);
});

it('lets in only whom a rule names', () => {
  const none = { domains: [], groups: [], organizations: [] };
  const at = (address) => read({ email: address, email_verified: true, groups: ['Staff'] });
  const byDomain = { ...none, domains: ['example.com'] };
  expect(ruleMet(none, at(email))).toBeUndefined();
  expect(ruleMet(byDomain, at(email))).toBe('domain example.com');
  expect(ruleMet({ ...none, groups: ['staff'] }, at(email))).toBe('group staff');
  for (const address of ['a@notexample.com', 'a@x.example.com', 'a@example.com.example.org'])
    expect(ruleMet(byDomain, at(address))).toBeUndefined();
});

it.each([
  [['developer', 'okta', null], 'viewer', ['viewer', 'okta', null]],
  [['admin', 'okta', null], undefined, ['developer', 'okta', null]],
  [['admin', null, null], 'viewer', ['admin', null, null]],
  [['viewer', null, null], undefined, ['viewer', null, null]],
  [['viewer', null, null], 'admin', ['admin', 'okta', 'viewer']],
  [['admin', 'okta', 'viewer'], undefined, ['viewer', null, null]],
  [['admin', 'github', null], 'viewer', ['admin', 'github', null]],
  [['viewer', 'github', null], 'curator', ['curator', 'okta', null]],
])('the standing %j, mapped to %s, becomes %j', (before, mapped, after) => {
  const standing = ([role, roleProviderId, givenRole]) => ({ role, roleProviderId, givenRole });
  expect(standingAfter(standing(before), { id: 'okta', defaultRole: 'developer' }, mapped)).toEqual(
    standing(after),
  );
});

it('returns only to a page of the portal', () => {
  const portal = 'https://portal.example.com';
  expect(returnPath('/environments?search=a b', portal)).toBe('/environments?search=a%20b');
  for (const asked of [
    '//example.org',
    '/\\example.org',
    '/.//example.org',
    'https://example.org',
    'javascript:1',
    '/sign-in',
    '/api/v1/me',
  ])
    expect(returnPath(asked, portal), asked).toBe('/');
});

it.each([
  ['https://github.com', 'https://api.github.com'],
  ['https://acme.ghe.com', 'https://api.acme.ghe.com'],
  ['https://git.example.com', 'https://git.example.com/api/v3'],
])('the API of %s is at %s', (url, api) => expect(gitHubApiOf(url)).toBe(api));

it('takes settings as people paste them', () => {
  const parse = (settings) =>
    putProviderSchema.safeParse({ kind: 'oidc', clientId: 'id', ...settings });
  for (const url of [
    ' ID.example.com/x/',
    'https://id.example.com/x/.well-known/openid-configuration',
  ])
    expect(parse({ url }).data.url).toBe('https://id.example.com/x');
  expect(parse({ domains: ['@Example.com', 'example.com '] }).data.domains).toEqual([
    'example.com',
  ]);
  expect(parse({ organizations: ['https://github.com/Acme/'] }).data.organizations).toEqual([
    'acme',
  ]);
  for (const wrong of [
    { url: 'http://id.example.com' },
    { domains: ['*'] },
    { defaultRole: 'admin' },
  ])
    expect(parse(wrong).success).toBe(false);
});
