import { expect, test } from 'vitest';
import { liveOut, skipToNext } from '../support/clock';
import { describeWith } from '../support/prerequisites';
import { startReceiver } from '../support/receivers';
import { LEAVER, queueTemplate, SERVER } from '../support/templates';
import { untilStatus } from '../support/until';
import { expectAccessible } from './axe';
import { button, confirm, eventually, field, notesOf, panel, statusOn, useSite } from './site';

describeWith('chromium', 'leases in a browser', () => {
  const site = useSite(() => ({ STACKLEASE_SIMULATOR_SPEED: '1000' }));
  const textOf = (locator) => eventually(() => locator.innerText());

  async function readyPage(name, template) {
    await site.addBlueprint(name, template);
    await site.launch(name, name);
    await untilStatus(site.portal.api, name, 'ready');
    return site.admin(`/environments/${name}`);
  }

  test('follows a warning, an extension, the expiry, its receipt and a leftover', async () => {
    await site.addBlueprint('leaver', LEAVER);
    const page = await site.developer('dev@example.com', '/blueprints/leaver/launch');
    await field(page, 'Lease').fill('8');
    await notesOf(page, 'Lease').toContain(
      'A number needs its unit. Give a duration from 10s to 30d',
    );
    await field(page, 'Lease').fill('2 hours');
    await button(page, 'Launch').click();
    await statusOn(page).toBe('Ready');
    await textOf(panel(page, 'Lease')).toMatch(/Expires in (1h 5\dm|2h)/);
    const id = page.url().split('/').at(-1);

    await skipToNext(site.portal, id);
    await page.getByRole('link', { name: /^Inbox/ }).click();
    const warning = page.getByRole('link', { name: /expires in/ }).first();
    await warning.waitFor();
    await expectAccessible(page);
    await warning.click();
    await page.getByRole('dialog').waitFor();
    expect(await button(page, 'No expiry').count()).toBe(0);
    await expectAccessible(page);
    await button(page, '8h').click();
    await textOf(panel(page, 'Lease')).toMatch(/Expires in (7h 5\dm|8h)/);
    await button(page, 'Extend by 1d').click();
    await textOf(panel(page, 'Lease')).toMatch(/Expires in (31h 5\dm|32h)/);

    await liveOut(site.portal, id);
    await statusOn(page).toBe('Deleted');
    await page.getByText('Expired and torn down').waitFor();
    await textOf(panel(page, 'Receipt')).toContain(
      '3 deleted, 2 retained, 1 remaining. 6 of 6 checked afterwards.',
    );
    await expectAccessible(page);

    await page.getByRole('link', { name: 'See the leftovers' }).click();
    // The receipt lists the log group too.
    await page.waitForURL('**/leftovers');
    const logGroup = page.getByRole('listitem').filter({ hasText: '/aws/lambda/worker' });
    await logGroup.waitFor();
    await expectAccessible(page);
    await logGroup.getByRole('button', { name: 'Delete' }).click();
    await field(page, 'Its name, to confirm').fill('/aws/lambda/worker');
    await button(page, 'Delete for good').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await logGroup.waitFor({ state: 'detached' });
  });

  test('previews a teardown, and leaves behind what is stuck', async () => {
    const page = await readyPage('stuck', queueTemplate({ fail: 'delete' }));
    await button(page, 'Tear down').click();
    await textOf(panel(page, 'Will go')).toContain('Queue');
    await page.getByRole('dialog').getByRole('button', { name: 'Tear down' }).click();
    await statusOn(page).toBe('Delete failed');
    await confirm(page, 'Leave behind', 'Leave these and go on');
    await statusOn(page).toBe('Deleted');
    await textOf(panel(page, 'Receipt')).toContain('1 retained');
  });

  test('sleeps, wakes, schedules and protects, and a clean-up passes over what is protected', async () => {
    const page = await readyPage('server', SERVER);
    await confirm(page, 'Sleep');
    await statusOn(page).toBe('Asleep');
    await textOf(panel(page, 'Still costs money')).toContain('Its disks are billed.');
    await expectAccessible(page);
    await button(page, 'Wake').click();
    await statusOn(page).toBe('Ready');
    await button(page, 'Schedule').click();
    await field(page, 'Sleeps at').fill('9');
    await button(page, 'Save').click();
    await notesOf(page, 'Sleeps at').toContain('Give a time of day');
    await field(page, 'Sleeps at').fill('9pm');
    await button(page, 'Save').click();
    await textOf(panel(page, 'Sleep')).toContain('Mon–Fri, 08:00 to 21:00');
    await confirm(page, 'Protect');
    await textOf(panel(page, 'Lease')).toContain('It is protected.');

    const { id } = await site.launch('spare', 'server');
    await page.goto('/clean-up');
    await field(page, 'Blueprint').selectOption('server');
    await field(page, 'Action').selectOption('Tear down');
    await page.getByText('Passed over. The environment server is protected.').waitFor();
    await expectAccessible(page);
    await confirm(page, 'Tear down 1 environment', 'Tear down');
    await page.getByText('Being torn down: 1 environment').waitFor();
    await untilStatus(site.portal.api, id, 'deleted');
  });

  test('adds a webhook, chooses what goes there, and holds expiry', async ({ onTestFinished }) => {
    const hook = await startReceiver();
    onTestFinished(hook.close);
    const page = await site.admin('/channels');
    await button(page, 'Add a channel').click();
    await field(page, 'Kind').selectOption('webhook');
    await field(page, 'Name').fill('ops');
    await field(page, 'Address').fill(hook.url);
    await button(page, 'Save').click();
    await page.getByText(/^whsec_/).waitFor();
    await button(page, 'Done').click();
    await button(page, 'Send a test').click();
    await page.getByText('The test message was accepted.').waitFor();
    await expectAccessible(page);

    await page.goto('/preferences');
    await field(page, 'An environment has come up: ops').uncheck();
    await button(page, 'Save').click();
    await page.getByText('Saved.').waitFor();
    await expectAccessible(page);
    expect((await site.portal.api.getPreferences()).routes[1].kinds).not.toContain('ready');

    await page.goto('/expiry');
    await confirm(page, 'Hold expiry');
    await button(page, 'Resume expiry').waitFor();
    await expectAccessible(page);
    await page.goto('/');
    await page.getByText('Expiry is on hold').waitFor();
  });
});
