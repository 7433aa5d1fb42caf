import { statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { expectAccessible } from '../browser/axe';
import { button, field, link, notesOf, useSite } from '../browser/site';
import { commandLine } from '../cli/run';
import { describeWith } from '../support/prerequisites';
import { CLIENT, startOidc } from './stand-ins';

describeWith('chromium', 'single sign-on in the browser', () => {
  const site = useSite();
  const { folder, start, run, succeed, json } = commandLine(() => ({}));
  const asAdmin = () => ({ STACKLEASE_URL: site.portal.url, STACKLEASE_TOKEN: site.portal.token });
  let oidc;

  beforeAll(async () => {
    oidc = await startOidc(`${site.portal.url}/api/auth/sso/okta/callback`);
    Object.assign(oidc.accounts, {
      ann: { name: 'Ann', email: 'Ann@Example.com', email_verified: true, groups: ['Platform'] },
      eve: { email: 'eve@example.org', email_verified: true },
      mallory: { email: 'ann@example.com', email_verified: false, groups: ['Platform'] },
    });
    await site.portal.api.putTeam({ params: { name: 'platform' }, body: {} });
  });
  afterAll(() => oidc?.close());

  async function signIn(account, path) {
    const page = await site.visitor();
    await page.goto(path);
    await link(page, 'Continue with Okta').click();
    await field(page, 'Account').fill(account);
    await page.keyboard.press('Enter');
    return page;
  }

  test('an admin sets a provider up, and its test says what is wrong', async () => {
    const page = await site.admin('/single-sign-on');
    await button(page, 'Add a provider').click();
    await field(page, 'Name').fill('okta');
    await page.getByText(`${site.portal.url}/api/auth/sso/okta/callback`).waitFor();
    await field(page, 'Issuer').fill(`${oidc.url}/wrong`);
    await field(page, 'Label on its button').fill('Okta');
    await field(page, 'Client ID').fill(CLIENT.clientId);
    await field(page, 'Domains').fill('@Example.com');
    await button(page, 'Map a group').click();
    await field(page, 'Group 1').fill('platform');
    await field(page, 'Role of group 1').selectOption('Curator');
    await field(page, 'Team of group 1').selectOption('platform');
    await button(page, 'Save').click();
    await notesOf(page, 'Client secret').toBe('Give the client secret.');
    await expectAccessible(page);
    await field(page, 'Client secret').fill('wrong');
    await button(page, 'Save').click();
    await button(page, 'Test').click();
    await page.getByText("HTTP 404, so the issuer's address is probably wrong").waitFor();

    await succeed(`sign-in set okta --url ${oidc.url} --client-secret wrong`, asAdmin());
    expect(await run('sign-in test okta', asAdmin())).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('does not accept the client ID and secret'),
    });

    await page.reload();
    await button(page, 'Edit').click();
    await field(page, 'Client secret').fill(CLIENT.clientSecret);
    await button(page, 'Save').click();
    await button(page, 'Test').click();
    await page.getByText('no objection to the client ID and secret').waitFor();
  });

  test('a person gets their groups’ role and team, on the page that they asked for', async () => {
    const page = await signIn('ann', '/environments?search=db');
    await page.waitForURL('/environments?search=db');
    const me = await (await page.request.get('/api/v1/me')).json();
    expect(me).toMatchObject({
      name: 'Ann',
      email: 'ann@example.com',
      role: 'curator',
      teams: ['platform'],
    });
  });

  test.each([
    ['eve', /only people with an address at example.com.*An admin can change that rule/],
    ['mallory', /needs a verified address/],
    ['unknown', /Not assigned to this app/],
  ])('%s is turned away, and told why', async (account, reason) => {
    const page = await signIn(account, '/');
    await page.getByText(reason).waitFor();
    expect((await page.request.get('/api/v1/me')).status()).toBe(401);
  });

  test('an invitation from the Access page lets one person join', async () => {
    const admin = await site.admin('/access');
    await button(admin, 'Invite').click();
    await admin.getByRole('checkbox', { name: 'platform' }).check();
    await button(admin, 'Make the link').click();
    const page = await site.visitor();
    await page.goto(await admin.getByRole('dialog').locator('code').innerText());
    await field(page, 'Email address').fill('guest@example.org');
    await expectAccessible(page);
    await button(page, 'Join').click();
    await button(page, 'Account: guest@example.org').waitFor();
    expect(await json('sign-in invitations', asAdmin())).toMatchObject([
      { status: 'accepted', teams: ['platform'] },
    ]);
  });

  test('the command is signed in through the browser, and out again', async () => {
    async function startLogin() {
      const login = start(`login ${site.portal.url} --scope environments`);
      const [url, code] = /http\S+code=(\S+)/.exec(await login.printed('Waiting'));
      return { ...login, url, code };
    }
    const [login, unwanted] = await Promise.all([startLogin(), startLogin()]);
    const byToken = site.portal.api.answerLogin({ params: login, body: { approved: true } });
    await expect(byToken).rejects.toMatchObject({ problem: { status: 403 } });

    const page = await signIn('ann', unwanted.url);
    await button(page, 'Deny').click();
    await page.getByText('Denied.').waitFor();
    await page.goto('/login');
    await field(page, 'Code').fill(login.code.toLowerCase().replace('-', ' '));
    await button(page, 'Continue').click();
    await button(page, 'Approve').click();
    expect(await unwanted.finished).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('denied'),
    });
    expect(await login.finished).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('as Ann'),
    });

    expect(statSync(join(folder, 'no-portal', 'logins.json')).mode & 0o777).toBe(0o600);
    const [own, bySettings, elsewhere] = await Promise.all([
      json('whoami'),
      json('whoami', asAdmin()),
      run('whoami', { STACKLEASE_URL: oidc.url }),
    ]);
    expect(own).toMatchObject({ name: 'Ann', role: 'developer' });
    expect(bySettings.name).toBe('Admin');
    expect(elsewhere.stderr).toContain('Set STACKLEASE_TOKEN');

    await succeed('logout');
    expect((await site.portal.api.listTokens()).items).toEqual([]);
    expect((await run('whoami')).stderr).toContain('No portal is running');
  });
});
