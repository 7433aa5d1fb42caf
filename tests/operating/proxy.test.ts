import { afterAll, beforeAll, expect, test } from 'vitest';
import { expectAccessible } from '../browser/axe';
import {
  button,
  confirm,
  eventIdsOn,
  eventually,
  field,
  link,
  panel,
  statusOn,
  useSite,
} from '../browser/site';
import { oneTo } from '../browser/tabs';
import { commandLine } from '../cli/run';
import { CLIENT, startOidc } from '../sign-in/stand-ins';
import { describeWith } from '../support/prerequisites';
import { freePort } from '../support/processes';
import { startMailServer, startReceiver } from '../support/receivers';
import { queueTemplate } from '../support/templates';
import { startNginx } from './nginx';

const port = await freePort();
const url = `https://127.0.0.1:${port}`;
const THROUGH_PROXY = { baseURL: url, ignoreHTTPSErrors: true };

describeWith('nginx', 'behind nginx with TLS', () => {
  describeWith('chromium', 'in the browser', () => {
    const site = useSite(() => ({
      STACKLEASE_URL: url,
      STACKLEASE_PROXIES: '1',
      STACKLEASE_SIMULATOR_SPEED: '50',
    }));
    const { succeed } = commandLine(() => ({
      STACKLEASE_URL: url,
      STACKLEASE_TOKEN: site.portal.token,
      NODE_EXTRA_CA_CERTS: nginx.certificate,
    }));
    let nginx, oidc, mail, slack;

    beforeAll(async () => {
      [nginx, oidc, mail, slack] = await Promise.all([
        startNginx(port, site.portal.url),
        startOidc(`${url}/api/auth/sso/okta/callback`),
        startMailServer(),
        startReceiver(),
      ]);
      oidc.accounts.ann = { name: 'Ann', email: 'ann@example.com', email_verified: true };
      await site.portal.api.putProvider({
        params: { name: 'okta' },
        body: { kind: 'oidc', label: 'Okta', url: oidc.url, domains: ['example.com'], ...CLIENT },
      });
    });
    afterAll(() => Promise.all([nginx, oidc, mail, slack].map((each) => each?.close())));

    test('someone signs in, and sees every event as it comes, across a restart', async () => {
      await site.addBlueprint('queue', queueTemplate({ seconds: 2 }));
      const page = await site.visitor(THROUGH_PROXY);
      await page.goto('/environments');
      await link(page, 'Continue with Okta').click();
      await field(page, 'Account').fill('ann');
      await page.keyboard.press('Enter');
      await page.waitForURL(`${url}/environments`);
      const cookies = await page.context().cookies(url);
      expect(cookies.find(({ name }) => name.includes('session'))).toMatchObject({
        secure: true,
        httpOnly: true,
      });

      const launch = { data: { blueprint: 'queue' }, headers: { origin: url } };
      const answer = await page.request.put('/api/v1/environments/mine', launch);
      expect(answer.headers()['x-request-id']).toMatch(/^[0-9a-f]{32}$/);
      const params = { ref: (await answer.json()).id };
      const streaming = page.waitForResponse(/\/stream/);
      await page.goto(`/environments/${params.ref}?view=events`);
      expect((await streaming).status()).toBe(200);
      await statusOn(page).toBe('Ready');

      await site.portal.restart();
      await confirm(page, 'Tear down');
      await statusOn(page).toBe('Deleted');
      const { lastEventId } = await site.portal.api.getEnvironment({ params });
      await eventually(() => eventIdsOn(page)).toEqual(oneTo(lastEventId));
    });

    test('an admin tries single sign-on, mail and Slack, and the check-up finds all well', async () => {
      const { api } = site.portal;
      await api.putChannel({
        params: { name: 'mail' },
        body: { kind: 'email', url: mail.url, sender: 'portal@example.com' },
      });
      await api.putChannel({ params: { name: 'slack' }, body: { kind: 'slack', url: slack.url } });
      const page = await site.admin('/channels', THROUGH_PROXY);
      for (const each of await button(page, 'Send a test').all()) await each.click();
      await eventually(() => page.getByText('The test message was accepted.').count()).toBe(2);
      expect(mail.mails).toMatchObject([{ subject: 'A test from Stacklease' }]);
      expect(slack.requests).toMatchObject([
        { body: expect.stringContaining('A test from Stacklease') },
      ]);

      expect(await succeed('doctor')).toMatch(
        /behind 1 proxy[^]*Live updates arrive[^]*okta passes its test[^]*All is well/,
      );
      await page.goto('/check-up');
      await page.getByText('All is well').waitFor();
      await button(page, 'Run the check').click();
      await panel(page, 'Launch check').getByText('The check passed').waitFor();
      await expectAccessible(page);
    });
  });
});
