import { Webhook } from 'standardwebhooks';
import { afterEach, expect, it } from 'vitest';
import { ALWAYS_IN_INBOX, NOTICE_KINDS } from '@/lib/domain/notices/kinds';
import { skip, skipToNext } from '../support/clock';
import { SMTP_LOGIN, startMailServer, startReceiver } from '../support/receivers';
import { noticesOf, startReadyRig, startRig } from '../support/rig';
import { problemOf, sharedPortal } from '../support/shared-portal';
import { queueTemplate } from '../support/templates';
import { until } from '../support/until';

const portal = sharedPortal();
const SENDER = 'portal@example.com';

const addChannel = (name, body) => portal.api.putChannel({ params: { name }, body });
const outboxIsEmpty = () =>
  expect.poll(() => portal.sql(`SELECT id FROM "Delivery" WHERE status = 'pending'`)).toEqual([]);

afterEach(async () => {
  for (const { name } of (await portal.api.listChannels()).items)
    await portal.api.removeChannel({ params: { name } });
});

/** A service account, and the person behind it. */
async function robotOf(email, name) {
  await portal.api.putPerson({ params: { email }, body: { role: 'developer' } });
  await portal.api.putServiceAccount({
    params: { name },
    body: { role: 'developer', contact: email },
  });
  return portal.apiAs((await portal.api.createToken({ params: { name } })).token);
}

it('mails what a user has chosen, with a link to extend, and keeps the password secret', async ({
  onTestFinished,
}) => {
  const server = await startMailServer();
  onTestFinished(server.close);
  await addChannel('mail', { kind: 'email', url: server.url, sender: SENDER });
  const { routes } = await portal.api.putPreferences({
    body: { routes: { mail: ['expiring'], inbox: ALWAYS_IN_INBOX } },
  });
  onTestFinished(() =>
    portal.api.putPreferences({ body: { routes: { inbox: [...NOTICE_KINDS] } } }),
  );
  expect(routes[0].kinds).toEqual(['expiring', 'stuck', 'admin', 'late']);

  const { rig, id } = await startReadyRig(portal.api, onTestFinished, {}, { ttl: '20m' });
  await skipToNext(portal, id);
  await outboxIsEmpty();
  expect(server.mails.at(-1)).toMatchObject({
    recipients: ['admin@localhost'],
    from: { address: SENDER },
    text: expect.stringContaining(`Extend the lease: ${portal.url}/environments/${id}?do=extend`),
  });
  expect(
    server.mails.filter(({ subject }) => !subject.startsWith(`${rig.name} expires in`)),
  ).toEqual([]);
  expect(await noticesOf(portal.api, id, 'ready')).toEqual([]);

  const stored = await portal.sql('SELECT * FROM "Channel"');
  const shown = [
    stored,
    await portal.api.listChannels(),
    await portal.api.listAudit(),
    portal.output(),
  ];
  expect(JSON.stringify(shown)).not.toContain(encodeURIComponent(SMTP_LOGIN.password));
});

it('signs webhooks, tries again under the same id, and tells Slack without markup', async ({
  onTestFinished,
}) => {
  const [hook, slack] = [await startReceiver([503]), await startReceiver()];
  onTestFinished(() => [hook, slack].forEach((each) => each.close()));
  const { secret } = await addChannel('hook', { kind: 'webhook', url: hook.url });
  await addChannel('slack', { kind: 'slack', url: slack.url, kinds: ['failed'], required: true });
  expect(
    (await problemOf(portal.api.putPreferences({ body: { routes: { slack: [] } } }))).detail,
  ).toContain('cannot be turned off');
  expect((await addChannel('hook', { kind: 'webhook' })).secret).toBeUndefined();

  const rig = await startRig(portal.api, onTestFinished, {
    template: queueTemplate({ fail: 'create', reason: 'Ask <!channel>' }),
  });
  const { id } = await rig.launch();
  await rig.until('failed');
  await outboxIsEmpty();
  await rig.tearDown();
  await outboxIsEmpty();

  const events = hook.requests.map(({ body, headers }) =>
    new Webhook(secret).verify(body, headers),
  );
  expect(events.map(({ type }) => type)).toEqual([
    'environment.failed',
    'environment.failed',
    'environment.deleted',
  ]);
  expect(events[0].data.environment).toMatchObject({ id, name: rig.name, simulated: true });
  expect(hook.requests[0].headers['webhook-id']).toBe(hook.requests[1].headers['webhook-id']);
  expect(slack.requests.map(({ body }) => JSON.parse(body).blocks[0].text.text)).toEqual([
    expect.stringContaining('Ask &lt;!channel&gt;'),
  ]);
});

it('follows no redirect, and does not give the address away', async ({ onTestFinished }) => {
  const hook = await startReceiver([307]);
  await addChannel('hook', { kind: 'webhook', url: hook.url });
  const test = () => portal.api.testChannel({ params: { name: 'hook' } });
  onTestFinished(hook.close);
  expect((await test()).error).toContain('a redirect');
  expect(hook.requests.map(({ path }) => path)).toEqual(['/secret-path']);
  expect((await portal.api.checkUp({ query: { target: 'local' } })).checks).toContainEqual(
    expect.objectContaining({ outcome: 'failed', message: expect.stringContaining('a redirect') }),
  );
  hook.close();
  expect((await test()).error).toMatch(/^The receiver cannot be reached \(\w+\)\.$/);
  expect(
    (await problemOf(portal.api.putPreferences({ body: { routes: { nowhere: [] } } }))).detail,
  ).toContain('inbox, hook');
});

it('passes a warning that cannot be delivered on to the admins', async ({ onTestFinished }) => {
  const server = await startMailServer();
  onTestFinished(server.close);
  await addChannel('post', {
    kind: 'email',
    url: server.url,
    sender: SENDER,
    kinds: ['expiring', 'admin'],
  });
  const rig = await startRig(portal.api, onTestFinished);
  const api = await robotOf('nobody@example.com', 'orphan');
  const { id } = await api.putEnvironment({
    params: { ref: 'orphan' },
    body: { blueprint: rig.name, target: rig.name, ttl: '20m' },
  });
  await skipToNext(portal, id);
  const [mail] = await until(
    () => server.mails,
    (mails) => mails.length > 0,
  );
  expect(mail).toMatchObject({
    recipients: ['admin@localhost'],
    subject: expect.stringContaining('did not reach its owner'),
    text: expect.stringContaining('No such user'),
  });
});

it('gives grace if the last warning never left the outbox', async ({ onTestFinished }) => {
  const hook = await startReceiver();
  onTestFinished(hook.close);
  await addChannel('hook', { kind: 'webhook', url: hook.url, kinds: ['expiring'] });
  const { rig, id } = await startReadyRig(portal.api, onTestFinished, {}, { ttl: '20m' });
  const pending = () =>
    portal.sql(`SELECT 1 FROM "Environment" WHERE id = '${id}' AND cardinality("warnAt") > 0`);
  while ((await pending()).length > 0) await skipToNext(portal, id);
  await outboxIsEmpty();

  // As if the portal had died between writing the warning and sending it.
  await portal.sql(`UPDATE "Delivery" SET "triedAt" = NULL`);
  await skip(portal, id, 3600);
  await until(() => hook.requests.at(-1).body.includes('grace period'));
  expect((await rig.get()).status).toBe('ready');
});
