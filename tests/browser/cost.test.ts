import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { PRICED } from '../cost/support';
import { describeWith } from '../support/prerequisites';
import { expectAccessible } from './axe';
import { button, field, notesOf, panel, statusOn, textOf, useSite } from './site';

describeWith('chromium', 'cost', () => {
  const site = useSite(() => ({ STACKLEASE_SIMULATOR_SPEED: '1000' }));
  beforeAll(() => site.addBlueprint('priced', PRICED.replace(/, AllowedValues: \[.*\]/, '')));

  test('follows the form, and shows on the environment and in the report', async () => {
    const page = await site.admin('/blueprints/priced/launch');
    const total = panel(page, 'Estimated cost').getByRole('row', { name: 'Estimated total' });
    await textOf(total).toMatch(/plus usage\s+\$0\.0234/);
    await field(page, 'Size').fill('t9.huge');
    await textOf(total).toContain('1 unpriced resource');
    await field(page, 'Size').fill('t3.large');
    await textOf(total).toMatch(/\$0\.0962\s+\$2\.31/);

    await button(page, 'Launch').click();
    await statusOn(page).toBe('Ready');
    await textOf(panel(page, 'Estimated cost')).toMatch(/Per hour, now\s+\$0\.0962/);

    await site.portal.sql(
      `UPDATE "Span" SET "startsAt" = '2025-03-01Z', "endsAt" = '2025-03-11Z' WHERE "endsAt" IS NULL`,
    );
    await page.goto('/spend?from=2025-03-02&to=2025-03-01');
    await page.getByText('2025-03-02 is after 2025-03-01').waitFor();
    await page.goto('/spend?month=2025-03');
    await field(page, 'Group by').selectOption('Tag CostCenter');
    await textOf(panel(page, 'Estimated spend by tag CostCenter')).toMatch(/=42\s+\$21\.89/);
    await page.getByText('As a table').click();
    await expectAccessible(page);
    await button(page, 'Download the report').click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('menuitem', { name: 'as grouped here' }).click(),
    ]);
    expect(readFileSync(await download.path(), 'utf8')).toContain("'=42,21.888000");
  });

  test('has rates that an admin edits, and takes back', async () => {
    const page = await site.admin('/rates');
    await field(page, 'Search rates').fill('nat');
    const row = page.getByRole('row', { name: 'vpc:nat-gateway' });
    await button(page, 'Edit vpc:nat-gateway').click();
    await field(page, 'US dollars per hour').fill('cheap');
    await button(page, 'Save').click();
    await notesOf(page, 'US dollars per hour').toContain('Give a price');
    await field(page, 'US dollars per hour').fill('$0.03');
    await button(page, 'Save').click();
    await textOf(row).toMatch(/\$0\.03 per hour.*Edited.*list price \$0\.045/s);
    await expectAccessible(page);

    await button(page, 'Edit vpc:nat-gateway').click();
    await button(page, 'Remove the edit').click();
    await textOf(row).toMatch(/\$0\.045 per hour.*Built in/s);

    await button(page, 'Refresh from AWS').click();
    await textOf(page.getByRole('dialog')).toContain('Connect an AWS account first');
  });
});
