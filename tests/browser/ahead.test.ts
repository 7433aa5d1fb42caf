import { expect, test } from 'vitest';
import { SIZED } from '../support/guarded';
import { describeWith } from '../support/prerequisites';
import { expectAccessible } from './axe';
import { button, field, notesOf, panel, statusOn, textOf, useSite } from './site';

describeWith('chromium', 'launching ahead in the browser', () => {
  const site = useSite(() => ({ STACKLEASE_SIMULATOR_SPEED: '1000' }));

  test('an admin keeps a pool, and a developer launches from it', async () => {
    await site.addBlueprint('server', SIZED);
    const admin = await site.admin('/add-pool?blueprint=server');
    await admin.getByRole('textbox', { name: 'Keep ready' }).fill('1');
    await field(admin, 'Size').fill('t3.small');
    await button(admin, 'Save').click();
    await statusOn(admin).toBe('Full');

    const page = await site.developer('dev@example.com', '/');
    const card = page.getByRole('listitem').filter({ hasText: 'Ready now on local, simulated' });
    await card.getByRole('heading').getByRole('link').click();
    await page.getByText('You need not wait if you choose “t3.small” for Size.').waitFor();
    await button(page, 'Use those choices').click();
    await page.getByText('from a warm pool').waitFor();
    await button(page, 'Launch').click();
    await statusOn(page).toBe('Ready');
    await page.getByText('taken warm from the pool server').waitFor();
    await textOf(panel(admin, 'The last 30 days')).toContain('100%');
    await expectAccessible(admin);

    await admin.goto('/add-pool?blueprint=server');
    await field(admin, 'Size').fill('t3.small');
    await admin.getByText('The pool server has the same blueprint, target and inputs.').waitFor();
    await admin.getByText(/Estimated while idle: .* a month/).waitFor();
    const twin = await site.portal.api.putPool({
      params: { name: 'twin' },
      body: { blueprint: 'server', inputs: { Size: 't3.small' }, size: 0 },
    });
    expect(twin.twins).toEqual(['server']);
  });

  test("a booking is read in the browser's zone, moved and started", async () => {
    await site.addBlueprint('booked', SIZED);
    const page = await site.admin('/blueprints/booked/launch', { timezoneId: 'Europe/Berlin' });
    await page.getByText('Book for later').click();
    await field(page, 'Ready by').fill('2020-01-06T09:00');
    await notesOf(page, 'Ready by').toContain('in Europe/Berlin is in the past. The earliest is');
    const skipped = lastSundayOfMarch();
    await field(page, 'Ready by').fill(`${skipped}T02:30`);
    await notesOf(page, 'Ready by').toContain('does not exist, as the clocks go forward');
    await expectAccessible(page);
    await button(page, 'Book').click();
    await statusOn(page).toBe('Scheduled');
    await textOf(panel(page, 'Booking')).toMatch(/Ready by Sun,? \d+ Mar, 01:30 CET/);

    await button(page, 'Move booking').click();
    await field(page, 'Ready by').fill(`${skipped}T09:00`);
    await page.getByRole('switch', { name: 'Repeat' }).check();
    await button(page, 'Move').click();
    await page.getByText('must be gone before the next starts').waitFor();
    await page.getByRole('switch', { name: 'Repeat' }).uncheck();
    await button(page, 'Move').click();
    await textOf(panel(page, 'Booking')).toContain('09:00 CEST');
    await button(page, 'Launch now').click();
    await statusOn(page).toBe('Ready');
    expect(await panel(page, 'Booking').count()).toBe(0);
  });
});

/** The next on which Europe's clocks go forward. */
function lastSundayOfMarch(year = new Date().getUTCFullYear()): string {
  const day = new Date(Date.UTC(year, 2, 31));
  day.setUTCDate(31 - day.getUTCDay());
  return Number(day) > Date.now() + 3_600_000
    ? day.toISOString().slice(0, 10)
    : lastSundayOfMarch(year + 1);
}
