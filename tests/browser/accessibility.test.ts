import { beforeAll, test } from 'vitest';
import { describeWith } from '../support/prerequisites';
import { queueTemplate } from '../support/templates';
import { untilStatus } from '../support/until';
import { expectAccessible } from './axe';
import { retype, save } from './editor';
import { button, panel, useSite } from './site';
import { EVERY_INPUT, markupEverywhere } from './templates';

const STATES = [
  { path: '/' },
  { path: '/blueprints/everything/launch', click: 'Launch' },
  { path: '/add-blueprint', click: 'Add blueprint' },
  { path: '/add-blueprint', click: 'Use an example' },
  { path: '/blueprints/queue-worker' },
  { path: '/blueprints/queue-worker', click: 'Retire' },
  { path: '/blueprints/queue-worker/versions' },
  { path: '/sources' },
  { path: '/sources/new' },
  { path: '/environments' },
  { path: '/environments/ready' },
  { path: '/environments/ready/simulation?output=Foreign' },
  { path: '/environments/failed?view=events' },
  { path: '/environments/failed?view=resources' },
  { path: '/jobs' },
  { path: '/jobs', click: 'Go to anything' },
  { path: '/blueprints/failed/insights' },
  { path: '/environments/launching', click: 'Tear down' },
  { path: '/targets' },
  { path: '/targets/new' },
  { path: '/access', click: 'Make a sign-in link' },
  { path: '/teams', click: 'Add a team' },
  { path: '/tokens', click: 'Make a token' },
  { path: '/audit' },
  { path: '/audit', click: 'Admin' },
  { path: '/nowhere' },
];

describeWith('chromium', 'every page', () => {
  const site = useSite();

  beforeAll(async () => {
    await site.addBlueprint('everything', EVERY_INPUT);
    const templates = {
      ready: markupEverywhere(),
      failed: markupEverywhere({ fail: true }),
      launching: queueTemplate({ seconds: 600 }),
    };
    for (const [name, template] of Object.entries(templates)) {
      await site.addBlueprint(name, template);
      await site.launch(name, name);
    }
    for (const name of Object.keys(templates)) await untilStatus(site.portal.api, name, name);
  });

  // One tab for them all, since a new profile would fetch and compile every script again.
  test('passes axe in both themes, fits a phone, and hydrates in a far time zone', async () => {
    const page = await site.admin('/api/health', {
      timezoneId: 'Pacific/Chatham',
      locale: 'de-DE',
    });
    page.on('dialog', (leaving) => leaving.accept());
    for (const { path, click } of STATES) {
      await page.goto(path);
      if (click) await button(page, click).click();
      await expectAccessible(page);
    }
  });

  test('so does the sign-in page', async () => {
    const signedOut = await site.visitor();
    await signedOut.goto('/sign-in?error=Verification');
    await expectAccessible(signedOut);
  });

  test('so does the editor, with a finding, in a conflict and before publishing', async () => {
    await site.addBlueprint('edited', EVERY_INPUT);
    const page = await site.admin('/blueprints/edited/edit');
    await retype(page, 'Suffix: ', '{ Type: Strng }');
    await page.locator('.cm-lintRange-error').waitFor();
    await save(page);
    await expectAccessible(page);

    await site.addBlueprint('edited', EVERY_INPUT.replace('Suffix', 'Ending'));
    await retype(page, 'Suffix: ', '{ Type: Number }');
    await page.locator('.cm-lintRange-error').waitFor({ state: 'detached' });
    await button(page, 'Publish').click();
    await panel(page, 'Changes').waitFor();
    await expectAccessible(page);

    await page.getByRole('dialog').getByRole('button', { name: 'Publish' }).click();
    await page.getByRole('radio', { name: 'Yours' }).check();
    await expectAccessible(page);
  });
});
