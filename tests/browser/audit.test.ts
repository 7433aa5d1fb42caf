import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeWith } from '../support/prerequisites';
import { expectAccessible } from './axe';
import { button, eventually, field, link, useSite } from './site';

describeWith('chromium', 'the audit log', () => {
  const site = useSite();

  test('is searched through its address, shows what changed, and is exported', async () => {
    const params = { name: 'hook' };
    for (const url of ['http://127.0.0.1:9', 'http://localhost:9'])
      await site.portal.api.putChannel({ params, body: { kind: 'webhook', url } });
    const page = await site.admin('/audit?since=soon');
    await page.getByText('Give a day such as').waitFor();

    await field(page, 'Since').fill('7d');
    await field(page, 'Action').fill('channel.change');
    await button(page, 'Search').click();
    const entries = page.getByRole('list', { name: 'Audit log' }).getByRole('listitem');
    await eventually(() => entries.allInnerTexts()).toEqual([
      expect.stringContaining('Admin changed the channel hook.'),
    ]);
    expect(await page.locator('del, ins').allTextContents()).toEqual([
      'from 127.0.0.1:9',
      'to localhost:9',
    ]);

    await link(page, 'hook').click();
    await eventually(() => field(page, 'Subject').inputValue()).toMatch(/^chn_/);
    expect(page.url()).toMatch(/action=channel.change&subject=chn_\w+&since=7d$/);
    await entries.locator('summary').click();
    await expectAccessible(page);

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Export CSV').click(),
    ]);
    expect(
      readFileSync(await download.path(), 'utf8')
        .trim()
        .split('\r\n'),
    ).toEqual([expect.any(String), expect.stringContaining('host: 127.0.0.1:9 → localhost:9')]);
  });
});
