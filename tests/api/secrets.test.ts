import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { followEnvironment } from '@/lib/client/streams';
import { runSql } from '../support/database';
import { startReceiver } from '../support/receivers';
import { problemOf, sharedPortal } from '../support/shared-portal';
import { FLAKY_TEMPLATE } from '../support/templates';
import { until, untilStatus } from '../support/until';
import { untilSettled } from '../support/updating';

const portal = sharedPortal();
const SECRET = 'planted-secret-7f3a';

async function everythingStored() {
  if (portal.databaseUrl) {
    const [{ dump }] = await runSql(
      portal.databaseUrl,
      "SELECT schema_to_xml('public', false, false, '')::text AS dump",
    );
    return dump;
  }
  return readdirSync(portal.dataDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'))
    .join('');
}

it('shows and stores a NoEcho input nowhere, though AWS repeats it', async ({ onTestFinished }) => {
  const { api } = portal;
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  await api.putChannel({
    params: { name: 'hook' },
    body: { kind: 'webhook', url: receiver.url, kinds: ['failed'] },
  });
  const blueprint = await api.putBlueprint({
    params: { slug: 'flaky' },
    body: { files: { 't.yaml': FLAKY_TEMPLATE } },
  });
  const { token } = await portal.developer('robot');
  const params = { ref: 'secretive' };
  const put = (inputs) => api.putEnvironment({ params, body: { blueprint: 'flaky', inputs } });

  const answers = [await put({ Mode: 'fail', Password: SECRET, Label: 'plain-label' })];
  answers.push(await untilStatus(api, params.ref, 'failed'), await put({ Mode: 'work' }));
  const ready = await untilStatus(api, params.ref, 'ready');
  expect(ready.outputs.Login).toBe('admin:****@db');

  await put({ Password: `${SECRET}-next` });
  const updated = await untilSettled(api, params.ref);

  // Wherever it is put, a refusal must not keep it.
  const robot = portal.apiAs(token);
  const refused = await Promise.all(
    [
      put({ Mode: SECRET }),
      put({ [SECRET]: 'x' }),
      api.putEnvironment({ params, body: { blueprint: SECRET } }),
      api.revealSecret({ params, body: { name: SECRET } }),
      api.revokeToken({ params: { id: token } }),
      api.deleteEnvironment({ params: { ref: token } }),
      robot.putChannel({
        params: { name: 'own' },
        body: { kind: 'webhook', url: `${receiver.url}/${SECRET}` },
      }),
    ].map(problemOf),
  );
  expect(JSON.stringify(refused)).toContain(SECRET);
  expect((await api.revealSecret({ params, body: { name: 'Password' } })).value).toContain(SECRET);
  const audits = await Promise.all(
    [api.exportAuditCsv, api.exportAuditLines].map(async (download) => (await download()).text()),
  );
  for (const text of audits) {
    expect(text.match(/was refused/g)).toHaveLength(refused.length);
    expect(text).toContain('revealed the secret Password of secretive');
    expect(text.toLowerCase()).not.toContain(token.toLowerCase());
  }

  const streamed = [];
  const stream = new AbortController();
  await followEnvironment(api, {
    ...{ id: ready.id, signal: stream.signal },
    onEvent: (event) => streamed.push(event),
    onEnvironment: (environment) => (streamed.push(environment), stream.abort()),
  });
  const exported = [await api.downloadEvents({ params }), await api.downloadOutputs({ params })];
  const lists = [
    streamed,
    await Promise.all(exported.map((file) => file.text())),
    await until(
      () => receiver.requests,
      ({ length }) => length > 0,
    ),
    await api.listNotifications(),
    await api.listEvents({ params }),
    await api.getTimeline({ params, query: { job: 1 } }),
    await api.getPreview({ params: { ...params, id: updated.job.previewId } }),

    await api.listJobs(),
    await api.listEnvironments(),
    await api.listAudit(),
  ];
  for (const list of lists.slice(0, 6)) expect(JSON.stringify(list)).toContain('The password ****');
  const shown = JSON.stringify([blueprint, answers, ready, lists, audits]) + portal.output();
  expect(shown).not.toContain(SECRET);
  expect(shown).not.toContain('the-default-password');
  // An admin may read a template, and with it the default.
  expect(JSON.stringify(await api.listTemplates({ params }))).not.toContain(SECRET);

  const stored = await everythingStored();
  expect(stored.includes('plain-label')).toBe(true);
  for (const secret of [SECRET, token, portal.token]) expect(stored.includes(secret)).toBe(false);
});

it('does not carry a secret over to a version that would show it', async () => {
  const { api } = portal;
  const publish = (text) =>
    api.putBlueprint({ params: { slug: 'opened' }, body: { files: { 't.yaml': text } } });
  const put = (inputs) =>
    api.putEnvironment({ params: { ref: 'opened' }, body: { blueprint: 'opened', inputs } });
  await publish(FLAKY_TEMPLATE);
  await put({ Mode: 'fail', Password: SECRET });
  await untilStatus(api, 'opened', 'failed');

  await publish(FLAKY_TEMPLATE.replace('NoEcho: true, ', ''));
  for (const inputs of [{}, { Password: '****' }]) {
    expect((await problemOf(put(inputs))).findings).toMatchObject([
      { code: 'input_no_longer_secret', input: 'Password' },
    ]);
  }
  expect((await put({ Password: 'in-the-open' })).inputs.Password).toBe('in-the-open');
});
