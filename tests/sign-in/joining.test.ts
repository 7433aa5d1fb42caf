import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { commandLine } from '../cli/run';
import { signedIn } from '../support/people';
import { problemOf, sharedPortal } from '../support/shared-portal';
import { queueTemplate } from '../support/templates';
import { CLIENT, startGitHub } from './stand-ins';

const portal = sharedPortal();
const github = await startGitHub();
afterAll(github.close);

const { json } = commandLine(() => ({
  STACKLEASE_URL: portal.url,
  STACKLEASE_TOKEN: portal.token,
}));

const params = { name: 'github' };
const settings = {
  kind: 'github',
  url: github.url,
  ...CLIENT,
  organizations: ['Acme'],
  domains: ['example.com'],
  mappings: [{ group: 'acme/platform', role: 'admin', team: 'platform' }],
};

beforeAll(async () => {
  for (const name of ['platform', 'data']) await portal.api.putTeam({ params: { name }, body: {} });
  await portal.api.putProvider({ params, body: settings });
});

/** Keeps cookies and follows redirects, as a browser does. */
function visitor() {
  const jar = new Map();
  async function send(url, init = {}) {
    const cookie = [...jar].map((pair) => pair.join('=')).join('; ');
    const response = await fetch(url, {
      ...init,
      headers: { cookie, ...init.headers },
      redirect: 'manual',
    });
    for (const line of response.headers.getSetCookie()) jar.set(...line.split(';')[0].split('='));
    return response;
  }
  async function open(url) {
    const response = await send(url);
    const location = response.headers.get('location');
    return location ? open(new URL(location, url)) : { url: `${url}`, text: await response.text() };
  }
  const me = () =>
    send(`${portal.url}/api/v1/me`).then((answer) => (answer.ok ? answer.json() : null));
  return { send, open, me };
}

async function signIn(user, query = '') {
  github.user = { login: 'someone', ...user };
  const { open, me } = visitor();
  const { url, text } = await open(`${portal.url}/api/auth/sso/github?next=/tokens&${query}`);
  return { url, text, me: await me() };
}

async function expectRefused(user, words, query?) {
  const { me, text } = await signIn(user, query);
  expect(me).toBeNull();
  expect(text).toContain(words);
}

const tokenOf = ({ url }) => new URL(url).searchParams.get('token');
const invite = (body) => portal.api.invite({ body });
const person = (email) => ({ params: { email } });
const audited = async (action) =>
  (await portal.api.listAudit()).items.find((row) => row.action === action);

async function accept(invitation, body = {}, origin = portal.url) {
  const { send, me } = visitor();
  const answer = await send(`${portal.url}/api/auth/invitation`, {
    method: 'POST',
    headers: { origin },
    body: JSON.stringify({ token: tokenOf(invitation), ...body }),
  });
  return { status: answer.status, detail: (await answer.json()).detail, me: await me() };
}

describe('GitHub', () => {
  it('finds an organisation and a team past the first page, and follows them at each sign-in', async () => {
    const many = Array.from({ length: 120 }, (_, index) => `other-${index}`);
    const orgs = Object.fromEntries([...many, 'ACME'].map((name) => [name, 'active']));
    const ann = { id: 1, emails: { 'Ann@Private.example': true }, orgs };
    const teams = [...many.map((name) => `${name}/platform`), 'ACME/platform'];
    const { me, url } = await signIn({ ...ann, teams });
    expect(me).toMatchObject({ email: 'ann@private.example', role: 'admin', teams: ['platform'] });
    expect(url).toBe(`${portal.url}/tokens`);

    await portal.api.addMember({ params: { name: 'data', who: me.email } });
    const renamed = { ...ann, login: 'renamed', emails: { 'new@private.example': true } };
    expect((await signIn(renamed)).me).toMatchObject({
      id: me.id,
      role: 'developer',
      teams: ['data'],
    });
    expect((await audited('person.change')).details).toMatchObject({
      before: { role: 'admin', teams: ['data', 'platform'] },
      after: { role: 'developer', teams: ['data'] },
    });

    await expectRefused({ ...ann, orgs: {} }, 'is not among them');
    expect((await portal.api.listPrincipals()).items.find(({ id }) => id === me.id).role).toBe(
      'viewer',
    );
  });

  it('gives a stranger nothing, says why, and audits it', async () => {
    const before = await portal.api.listPrincipals();
    const emails = { 'eve@private.example': true, 'eve@example.com': false };
    await expectRefused(
      { id: 2, emails, orgs: { acme: 'pending' } },
      'at example.com, or in the organisation acme',
    );
    expect(await portal.api.listPrincipals()).toEqual(before);
    expect(await audited('refused.sign_in')).toMatchObject({
      outcome: 'refused',
      address: '127.0.0.1',
      subject: { name: 'eve@private.example' },
      details: { provider: 'github', reason: expect.stringContaining('An admin can change') },
    });
  });

  it('links to a person only by a verified address, and only one account', async () => {
    const bob = person('bob@partner.example');
    const { id } = await portal.api.putPerson({ ...bob, body: { role: 'curator' } });
    await expectRefused(
      { id: 3, emails: { 'bob@partner.example': false } },
      'needs a verified address',
    );
    const emails = { 'bob@private.example': true, 'BOB@partner.example': true };
    expect((await signIn({ id: 4, emails })).me).toMatchObject({
      id,
      role: 'curator',
      identities: ['github'],
    });
    await expectRefused({ id: 5, emails }, 'linked to another account');
    await json('person unlink Bob@partner.example');
    expect((await signIn({ id: 5, emails })).me.id).toBe(id);
    await expectRefused({ id: 6, emails: { 'admin@localhost': true } }, 'first admin');
  });

  it('makes one person of sign-ins at the same moment', async () => {
    const user = { id: 7, emails: { 'cy@example.com': true } };
    const all = await Promise.all([signIn(user), signIn(user), signIn(user)]);
    expect(new Set(all.map(({ me }) => me.id)).size).toBe(1);
  });

  it('keeps a removed person out, under any address, until they are invited again', async () => {
    const user = { id: 8, emails: { 'dee@example.com': true } };
    const { me } = await signIn(user);
    await portal.api.removePerson(person(me.email));
    await expectRefused(user, 'has been removed');
    await expectRefused({ ...user, emails: { 'alias@example.com': true } }, 'has been removed');
    await expectRefused(
      { ...user, id: 9 },
      'has been removed',
      `invitation=${tokenOf(await invite({}))}`,
    );
    await json(`sign-in invite ${me.email} --role viewer`);
    expect((await signIn(user)).me).toMatchObject({ id: me.id, role: 'viewer' });
  });

  it('takes an answer only once, and only in the browser that asked', async () => {
    github.user = { id: 10, login: 'fay', emails: { 'fay@example.com': true } };
    const [own, other] = [visitor(), visitor()];
    const onward = async (url) => (await own.send(url)).headers.get('location');
    const callback = await onward(
      await onward(`${portal.url}/api/auth/sso/github?next=//example.org`),
    );
    expect((await other.open(callback)).text).toContain('began in another browser');
    expect(await other.me()).toBeNull();
    expect(await onward(callback)).toBe(`${portal.url}/`);
    expect(await onward(callback)).toContain('error=Refused');
  });

  it('has its groups mapped by the command, and takes no bare name for a team', async () => {
    const { mappings } = await json('sign-in map github acme/data --team data --team platform');
    expect(mappings.slice(1)).toEqual([
      { group: 'acme/data', team: 'data' },
      { group: 'acme/data', team: 'platform' },
    ]);
    const body = { ...settings, mappings: [{ group: 'platform', role: 'admin' }] };
    expect((await problemOf(portal.api.putProvider({ params, body }))).detail).toContain(
      'ORG/TEAM',
    );
  });

  it('is tested, turned off, and keeps its secret to itself', async () => {
    expect(await portal.api.testProvider({ params })).toMatchObject({ ok: true });
    await portal.api.putProvider({
      params,
      body: { ...settings, clientSecret: 'old', enabled: false },
    });
    expect((await portal.api.testProvider({ params })).checks).toEqual([
      { outcome: 'failed', message: expect.stringContaining('client ID and secret') },
    ]);
    await expectRefused({ id: 10, emails: {} }, 'not offered here');
    const moved = { ...settings, url: portal.url, clientSecret: undefined };
    expect((await problemOf(portal.api.putProvider({ params, body: moved }))).detail).toContain(
      'secret again',
    );
    const saved = await portal.api.putProvider({ params, body: settings });
    const stored = await portal.sql('SELECT * FROM "SignInProvider"');
    const everything = JSON.stringify([
      saved,
      stored,
      await portal.api.listAudit(),
      portal.output(),
    ]);
    expect(everything).not.toContain(CLIENT.clientSecret);
    expect(everything).not.toContain('gho_');
  });
});

describe('an invitation', () => {
  it('outlasts previews, works once, and is stored as a hash', async () => {
    const invitation = await invite({
      email: ' Gil@Partner.example',
      role: 'curator',
      teams: ['data'],
    });
    expect((await visitor().open(invitation.url)).text).toContain('as a curator, in data');
    expect((await accept(invitation, {}, 'https://example.org')).status).toBe(403);
    expect((await accept(invitation, { email: 'eve@partner.example' })).detail).toContain(
      'gil@partner.example only',
    );
    expect((await accept(invitation, { name: 'Gil' })).me).toMatchObject({
      name: 'Gil',
      role: 'curator',
      teams: ['data'],
      addressConfirmed: true,
    });
    expect((await accept(invitation)).detail).toContain('has been used');
    const kept = [
      await portal.sql('TABLE "Invitation"'),
      await portal.api.listInvitations(),
      await portal.api.listAudit(),
    ];
    expect(JSON.stringify(kept)).not.toContain(tokenOf(invitation));
  });

  it('lets in one of several who use it at the same moment', async () => {
    const invitation = await invite({});
    const all = await Promise.all(
      [1, 2, 3, 4].map((n) => accept(invitation, { email: `${n}@partner.example` })),
    );
    expect(all.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
  });

  it('ends when it expires, is revoked, or its maker is removed', async () => {
    const admin = await signedIn(portal, 'leaver', 'admin');
    const [expired, revoked, orphaned] = [
      await invite({}),
      await invite({}),
      await admin.api.invite({ body: {} }),
    ];
    await portal.sql(
      `UPDATE "Invitation" SET "expiresAt" = now() - interval '1 second' WHERE id = '${expired.id}'`,
    );
    await json(`sign-in revoke ${revoked.id}`);
    await portal.api.removePerson(person(admin.email));
    const why = async (invitation) =>
      (await accept(invitation, { email: 'late@partner.example' })).detail;
    expect(await why(expired)).toContain('has expired');
    expect(await why(revoked)).toContain('has been revoked');
    expect(await why(orphaned)).toContain('has been revoked');
  });

  it("opens nobody's account, and an address typed into it is linked to nothing until confirmed", async () => {
    const invitation = await invite({});
    expect(await accept(invitation, { email: 'Admin@localhost' })).toMatchObject({
      status: 409,
      me: null,
    });
    const { me } = await accept(invitation, { email: 'boss@example.com' });
    const boss = { id: 20, emails: { 'boss@example.com': true } };
    await expectRefused(boss, 'unconfirmed address');
    await json(`person add ${me.email} --confirm-address`);
    expect((await signIn(boss)).me.id).toBe(me.id);
  });

  it('lets someone in through a provider whose rules would not', async () => {
    const guest = { id: 21, emails: { 'guest@partner.example': true } };
    await signIn(guest, `invitation=${tokenOf(await invite({ role: 'viewer' }))}`);
    expect((await signIn(guest)).me).toMatchObject({ role: 'viewer', addressConfirmed: true });
  });
});

describe('removing', () => {
  async function launchAs({ api }, ref) {
    const files = { 'template.json': queueTemplate() };
    await portal.api.putBlueprint({ params: { slug: 'queue' }, body: { files } });
    return api.putEnvironment({ params: { ref }, body: { blueprint: 'queue' } });
  }

  it('a person and adding them again brings nothing back', async () => {
    const hal = await signedIn(portal, 'hal', 'admin');
    await signIn({ id: 30, emails: { [hal.email]: true } });
    await portal.api.addMember({ params: { name: 'data', who: hal.email } });
    const [own, shared] = [await launchAs(hal, 'own'), await launchAs(portal, 'shared')];
    await portal.api.putShare({
      params: { ref: shared.id, who: hal.email },
      body: { level: 'view' },
    });
    const { token } = await hal.api.issueToken({ body: { name: 'laptop' } });
    const link = await portal.api.createSignInLink(person(hal.email));
    await portal.api.removePerson(person(hal.email));

    const again = await signedIn(portal, 'hal');
    expect(await again.api.getMe()).toMatchObject({
      id: hal.id,
      role: 'developer',
      teams: [],
      identities: [],
      tokenCount: 0,
    });
    expect((await again.api.listEnvironments()).items).toEqual([]);
    expect((await portal.api.getEnvironment({ params: { ref: 'own' } })).id).toBe(own.id);
    for (const api of [hal.api, portal.apiAs(token)])
      expect((await problemOf(api.getMe())).status).toBe(401);
    expect((await visitor().open(link.url)).text).toContain('has been used or has expired');
  });

  it('a service account ends its tokens and hands over its environments', async () => {
    const [robot, heir] = [await portal.developer('robot'), await signedIn(portal, 'heir')];
    const { id } = await launchAs(robot, 'nightly');
    await json(`service-account remove robot --hand-over-to ${heir.email} --yes`);
    expect((await heir.api.getEnvironment({ params: { ref: 'nightly' } })).id).toBe(id);
    expect((await portal.api.removePerson(person(heir.email))).serviceAccounts).toEqual([]);
    const again = await portal.developer('robot');
    expect((await again.api.listEnvironments()).items).toEqual([]);
    expect((await problemOf(robot.api.getMe())).status).toBe(401);
  });
});
