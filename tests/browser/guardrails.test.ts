import { test } from 'vitest';
import { SIZED } from '../support/guarded';
import { describeWith } from '../support/prerequisites';
import { expectAccessible } from './axe';
import { button, eventually, field, link, notesOf, panel, statusOn, textOf, useSite } from './site';

describeWith('chromium', 'guardrails in the browser', () => {
  const site = useSite(() => ({ STACKLEASE_SIMULATOR_SPEED: '1000' }));

  test('a rule shows in the form before it is sent, and a yes starts the launch', async () => {
    await site.addBlueprint('server', SIZED);
    const admin = await site.admin('/guardrails/new');
    await field(admin, 'Name').fill('Small');
    await field(admin, 'Targets').selectOption('local');
    await field(admin, 'Instance sizes').fill('t3.*,  m5.large');
    await field(admin, 'Monthly budget').fill('2.500');
    await button(admin, 'Save').click();
    await notesOf(admin, 'Monthly budget').toContain('never thousands');
    await expectAccessible(admin);
    await field(admin, 'Monthly budget').fill('$1,000');
    await button(admin, 'Save').click();
    await admin.getByText('Allows an estimated $1,000').waitFor();
    await admin.getByText('$0.00 of $1,000.00').waitFor();
    await site.portal.api.putGuardrail({
      params: { name: 'dear' },
      body: { maxHourlyCost: 0.05, longestLease: '8h', effect: 'approval' },
    });

    const page = await site.developer('dev@example.com', '/blueprints/server/launch');
    await textOf(panel(page, 'Guardrails')).toContain('t3.* and m5.large');
    await eventually(() => field(page, 'Lease').inputValue()).toBe('8h');
    await field(page, 'Size').fill('c5.large');
    await notesOf(page, 'Size').toContain('The guardrail small allows only');
    await field(page, 'Size').fill('m5.large');
    await field(page, 'Why do you need it?').fill('A load test');
    await button(page, 'Ask for approval').click();
    await statusOn(page).toBe('Awaiting approval');

    const asked = { blueprint: 'server', inputs: { Size: 'm5.large', Mode: 'rest' }, ttl: '8h' };
    const { pathname } = new URL(page.url());
    await page.request.put(`/api/v1${pathname}`, {
      data: { ...asked, reason: 'A load test' },
      headers: { origin: site.portal.url },
    });

    await admin.goto('/');
    await link(admin, 'Review').click();
    await textOf(panel(admin, 'What is asked')).toContain('A load test');
    await textOf(panel(admin, 'Changed since the earlier request')).toMatch(/Mode.*work.*rest/s);
    await textOf(panel(admin, 'Resources')).toContain('m5.large');
    await expectAccessible(admin);
    await button(admin, 'Approve').click();
    await statusOn(admin).toBe('Approved');
    await statusOn(page).toBe('Ready');
    await textOf(panel(page, 'Lease')).toMatch(/Expires in (7h 59m|8h)/);
  });
});
