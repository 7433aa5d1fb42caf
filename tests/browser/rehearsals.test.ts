import { expect, test } from 'vitest';
import { describeWith } from '../support/prerequisites';
import { FLAKY_TEMPLATE } from '../support/templates';
import { expectAccessible } from './axe';
import { button, confirm, field, link, notesOf, panel, textOf, useSite } from './site';

describeWith('chromium', 'rehearsals in the browser', () => {
  const site = useSite(() => ({ STACKLEASE_SIMULATOR_SPEED: '1000' }));

  test('a failed rehearsal holds a version back and says why, and a pass shows on the card', async () => {
    await site.addBlueprint('flaky', FLAKY_TEMPLATE);
    const admin = await site.admin('/blueprints/flaky/rehearsals');
    await button(admin, 'Set up rehearsals').click();
    await field(admin, 'Require a pass to go live').check();
    await field(admin, 'Nightly').check();
    await field(admin, 'Time of day').fill('25:00');
    await field(admin, 'Mode').selectOption('fail');
    await button(admin, 'Save').click();
    await notesOf(admin, 'Time of day').toContain('such as 02:00');
    await expectAccessible(admin);
    await field(admin, 'Nightly').uncheck();
    await button(admin, 'Save').click();
    await textOf(panel(admin, 'Settings')).toContain('Must pass');

    const files = { 'template.yaml': `${FLAKY_TEMPLATE}Description: The second` };
    await site.portal.api.putBlueprint({
      params: { slug: 'flaky' },
      body: { files, publish: false },
    });
    const curator = await site.person('cura@example.com', 'curator', '/blueprints/flaky/versions');
    await confirm(curator, 'Publish: version 2', 'Publish');
    await link(curator, 'See the rehearsal').click();
    await textOf(panel(curator, 'History')).toMatch(
      /Failed\s+Simulated[^]*Queue could not be created[^]*too weak/,
    );
    await curator.getByText('Version 2 is held back, since rehearsal 1 failed.').waitFor();
    expect(await panel(curator, 'Settings').getByRole('button').count()).toBe(0);
    await expectAccessible(curator);

    await button(admin, 'Edit').click();
    await field(admin, 'Mode').selectOption('work');
    await button(admin, 'Save').click();
    await textOf(panel(admin, 'Settings')).toContain('Mode=work');
    await confirm(curator, 'Rehearse version 2', 'Rehearse');
    await textOf(panel(curator, 'History')).toContain('Passed');

    const developer = await site.developer('dev@example.com', '/');
    const card = developer
      .getByRole('listitem')
      .filter({ has: link(developer, 'Details of flaky') });
    await textOf(card).toMatch(
      /Simulated rehearsal passed[^]*Ready in \d+s · deletes cleanly[^]*v2/,
    );
  });
});
