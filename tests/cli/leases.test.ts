import { expect, test } from 'vitest';
import { startReceiver } from '../support/receivers';
import { sharedPortal } from '../support/shared-portal';
import { LEAVER, SERVER } from '../support/templates';
import { untilStatus } from '../support/until';
import { commandLine } from './run';

const portal = sharedPortal({ env: { STACKLEASE_SIMULATOR_SPEED: '1000' } });
const { run, succeed, json, write, converse } = commandLine(() => ({
  STACKLEASE_URL: portal.url,
  STACKLEASE_TOKEN: portal.token,
  TZ: 'Europe/Berlin',
}));

test('leases, protects, schedules, sleeps, wakes and cleans up', async () => {
  write('server.yaml', SERVER);
  expect(await succeed('up web --template server.yaml --ttl 8h')).toMatch(
    /Expires: .* \(in (7h 59m|8h)\)/,
  );
  expect(await succeed('extend web 1 day 12 hours')).toMatch(/in (35h 59m|36h)/);
  expect(await run('extend web 8')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('from 10s to 30d'),
  });
  await succeed('protect web');
  expect(await run('down web --yes')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is protected'),
  });
  await succeed('unprotect web');

  expect(await succeed('schedule web --wake-at 9am --awake-for 12h')).toContain(
    'Mon–Fri, 09:00 to 21:00 (Europe/Berlin)',
  );
  await succeed('schedule web --off');
  expect(await succeed('sleep web')).toMatch(/web is asleep.*\n\nStill costs money\n +Server/);
  expect(await succeed('up web --template server.yaml')).toContain('web is asleep');
  expect(await succeed('wake web')).toMatch(/web is ready[^]*Url +http/);

  expect((await run('clean-up down --yes')).code).toBe(2);
  const [{ id }] = await json('list --older-than 1s');
  const asking = converse('clean-up down --target local');
  await asking.answer('Tear down 1 environment?', 'y');
  asking.child.stdin.end();
  expect((await asking.finished).stdout).toMatch(/web .*being torn down/);
  await untilStatus(portal.api, id, 'deleted');
});

test('previews a teardown, prints its receipt, and deletes a leftover', async () => {
  write('leaver.yaml', LEAVER);
  await succeed('up old --template leaver.yaml');
  expect(await succeed('down old --dry-run')).toMatch(
    /Will stay\n +Kept[^]*leave a snapshot\n +Database[^]*Will go\n/,
  );
  expect(await succeed('down old --yes')).toContain(
    '3 deleted, 2 retained, 1 remaining. 6 of 6 checked afterwards.',
  );
  await succeed('leftover delete /aws/lambda/worker --yes');
  await expect.poll(() => json('leftover list'), { interval: 1000 }).toHaveLength(2);
  expect(await succeed('inbox --unread --mark-read')).toContain('old is deleted, with leftovers');
  expect(await json('inbox --unread')).toEqual([]);
});

test('sets up a channel, and holds and resumes expiry', async ({ onTestFinished }) => {
  const hook = await startReceiver();
  onTestFinished(hook.close);
  expect(
    await succeed('channel set ops --kind webhook --kinds stuck,admin', {
      STACKLEASE_CHANNEL_URL: hook.url,
    }),
  ).toContain('whsec_');
  expect(await succeed('preferences --notify ops=admin')).toMatch(/ops +webhook +admin/);
  expect(await succeed('expiry hold')).toContain('An admin has put it on hold');
  await expect
    .poll(() => hook.requests.map(({ body }) => JSON.parse(body).type))
    .toEqual(['portal.admin']);
  expect(await succeed('reconcile')).toContain('No stray stack');
  expect(await succeed('expiry resume')).toContain('Expiry is running');
});
