import { expect, test } from 'vitest';
import { describeWith } from '../support/prerequisites';
import { queueTemplate, SERVER } from '../support/templates';
import {
  button,
  confirm,
  eventually,
  field,
  listedNames,
  panel,
  statusOn,
  textOf,
  useSite,
} from './site';

describeWith('chromium', 'signing in and access in the browser', () => {
  const site = useSite();

  test('the printed link signs in once, and signing out ends every tab', async () => {
    const page = await site.visitor();
    await page.goto('/environments');
    await page.getByText('npx stacklease open').waitFor();
    await page.goto(site.portal.signInLink);
    await page.getByRole('heading', { name: 'Catalog' }).waitFor();
    await page.goto(site.portal.signInLink);
    expect(new URL(page.url()).pathname).toBe('/');

    const latecomer = await site.visitor();
    await latecomer.goto(site.portal.signInLink);
    await latecomer.getByText('That link has been used or has expired.').waitFor();

    const other = await page.context().newPage();
    await other.addInitScript(() => delete Navigator.prototype.locks);
    await other.goto('/environments');
    await page.getByRole('button', { name: /^Account/ }).click();
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    await page.waitForURL('/sign-in');
    await other.waitForURL('/sign-in');
  });

  test('a developer sees only their own environments, and no admin page', async () => {
    await site.addBlueprint('queue', queueTemplate({ seconds: 0 }));
    const { id } = await site.launch('not-theirs', 'queue');
    const page = await site.developer('dev@example.com', '/blueprints/queue/launch');
    await field(page, 'Name').fill('their-own');
    await button(page, 'Launch').click();
    await statusOn(page).toBe('Ready');

    await page.goto('/environments');
    await listedNames(page).toEqual(['their-own']);
    expect(await page.getByRole('navigation').getByRole('link').allInnerTexts()).toEqual([
      'Catalog',
      'Environments',
      'Approvals',
      'Leftovers',
      'Spend',
    ]);
    for (const path of [
      `/environments/${id}`,
      '/targets',
      '/targets/new',
      '/add-blueprint',
      '/access',
      '/audit',
      '/expiry',
      '/channels',
    ]) {
      expect((await page.goto(path)).status(), path).toBe(404);
    }
    await page.getByRole('heading', { name: 'Page not found' }).waitFor();
  });

  test('an admin adds a person and makes a link that signs them in', async () => {
    const page = await site.admin('/access');
    await button(page, 'Add a person').click();
    await field(page, 'Email address').fill(' New@Example.com ');
    await button(page, 'Add').click();
    const row = page.getByRole('listitem').filter({ hasText: 'new@example.com' });
    await row.getByRole('button', { name: 'Make a sign-in link' }).click();

    const newcomer = await site.visitor();
    await newcomer.goto(await row.locator('code').innerText());
    await button(newcomer, 'Account: new@example.com').waitFor();

    await field(page, 'Role of new@example.com').selectOption('Admin');
    await eventually(async () => (await newcomer.goto('/audit')).status()).toBe(200);
    await newcomer.getByRole('main').getByText('new@example.com').first().waitFor();
  });

  test('an environment is shared with a team, whose viewer is offered no change', async () => {
    await site.addBlueprint('server', SERVER);
    const { id } = await site.launch('shared', 'server');
    const viewer = await site.person('vic@example.com', 'viewer', '/environments');
    await viewer.getByText('Nothing is shared with you').waitFor();

    const page = await site.admin('/teams');
    await button(page, 'Add a team').click();
    await field(page, 'Name').fill('data');
    await button(page, 'Add').click();
    await field(page, 'New member of data').fill('vic@example.com');
    await page.keyboard.press('Enter');
    await button(page, 'Take vic@example.com out of data').waitFor();

    await page.goto(`/environments/${id}`);
    await statusOn(page).toBe('Ready');
    await button(page, 'Share').click();
    await field(page, 'Person or team').fill('team:data');
    await field(page, 'Access').selectOption('manage');
    await page.getByRole('dialog').getByRole('button', { name: 'Share', exact: true }).click();
    await listedNames(viewer).toEqual(['shared']);
    await viewer.goto(`/environments/${id}`);
    await textOf(panel(viewer, 'Sharing')).toContain('You can view it');
    const changes =
      /Update|Rebuild|Tear down|Extend|Change|Sleep|Schedule|drift|action|Share|Hand over/i;
    expect(
      await viewer
        .getByRole('main')
        .locator('a, button')
        .filter({ hasText: changes })
        .allInnerTexts(),
    ).toEqual([]);

    await button(page, 'Stop sharing with data').click();
    await viewer.getByRole('heading', { name: 'Page not found' }).waitFor();
  });

  test("a service account's token is shown once, and works until it is revoked", async () => {
    const page = await site.admin('/access');
    await button(page, 'Add a service account').click();
    await field(page, 'Name').fill('ci');
    await button(page, 'Add').click();
    await button(page, 'Make a token').click();
    await field(page, 'What it is for').fill('Nightly');
    await button(page, 'Make it').click();
    const token = await page.getByRole('status').locator('code').first().innerText();
    expect(await site.portal.apiAs(token).getMe()).toMatchObject({ name: 'ci', role: 'developer' });

    await page.reload();
    expect(await page.content()).not.toContain(token);
    await confirm(page, 'Revoke tokens', 'Revoke');
    await page.getByText('0 tokens').waitFor();
    await expect(site.portal.apiAs(token).getMe()).rejects.toMatchObject({
      problem: { status: 401 },
    });
  });
});
