import { once } from 'node:events';
import { request } from 'node:http';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { followEnvironment } from '@/lib/client/streams';
import { routeLabel } from '@/lib/server/launcher/route-label';
import { misspeltSettings, readSettings } from '@/lib/server/launcher/settings';
import { awsError, rewrite } from '../support/fault-proxy';
import { runStacklease, startPortal, TEST_SECRET } from '../support/portal';
import { describeWith } from '../support/prerequisites';
import { freePort } from '../support/processes';
import { startReadyRig } from '../support/rig';
import { problemOf } from '../support/shared-portal';
import { EXPORTER } from '../support/templates';
import { until } from '../support/until';

const METRICS_TOKEN = 'the-token-that-only-reads-the-metrics';
const SETTINGS = { STACKLEASE_METRICS_TOKEN: METRICS_TOKEN, STACKLEASE_LOG_LEVEL: 'INFO ' };

const bearer = (token) => ({ headers: { authorization: `Bearer ${token}` } });
const scrape = async (url) => (await fetch(`${url}/api/metrics`, bearer(METRICS_TOKEN))).text();
const statusAt = (url) =>
  fetch(url).then(
    ({ status }) => status,
    () => 0,
  );

it.for([
  ['/api/v1/environments/my-name/events?after=3', '/api/v1/environments/{ref}/events'],
  ['/api/v1/nothing/like-it', 'other'],
  ['/api/auth/callback/email?token=secret', 'sign-in'],
  ['/environments/my-name', 'page'],
])('labels %s as %s', ([url, label]) => expect(routeLabel(url)).toBe(label));

it('reads a retention as people type it, and never a bare number', () => {
  const read = (text) => readSettings({ STACKLEASE_EVENT_RETENTION: text }).eventRetentionSeconds;
  expect(['', ' 90 days', '2w'].map(read)).toEqual([undefined, 90 * 86_400, 14 * 86_400]);
  for (const text of ['90', '3m', '0']) expect(() => read(text)).toThrow('such as 90d');
});

it('names a setting that looks misspelt, and none that a command reads', () => {
  const names = ['EVENT_RETENSION', 'EVENT_RETENTION', 'DATA_DIR', 'TOKEN', 'CLIENT_SECRET'];
  const env = Object.fromEntries(names.map((name) => [`STACKLEASE_${name}`, '90d']));
  expect(misspeltSettings(env)).toEqual([
    expect.stringMatching(/RETENSION is no setting.* STACKLEASE_EVENT_RETENTION\?/),
  ]);
});

describeWith('postgres', 'a monitored portal', () => {
  const cleanUps = [];
  let portal, rig, id;
  const logged = () =>
    portal
      .output()
      .split('\n')
      .filter((line) => line.startsWith('{'))
      .map((line) => JSON.parse(line));

  beforeAll(async () => {
    portal = await startPortal({ env: { ...SETTINGS, STACKLEASE_STOP_DELAY: '1s' } });
    ({ rig, id } = await startReadyRig(portal.api, (cleanUp) => cleanUps.push(cleanUp), {
      template: `${EXPORTER.replace('Outputs:', '  Topic: { Type: AWS::SNS::Topic }\nOutputs:')}`,
      prepare: (proxy) =>
        proxy.spoilOnce('DescribeStackEvents', () => awsError('Throttling', 'Rate exceeded')),
    }));
  });
  afterAll(() => Promise.all([portal.stop(), ...cleanUps.map((cleanUp) => cleanUp())]));

  it('shows its metrics only to their token, with no name in a label', async () => {
    for (const init of [{}, bearer(portal.token)])
      expect((await fetch(`${portal.url}/api/metrics`, init)).status).toBe(401);
    const watching = new AbortController();
    await portal.api.streamEnvironments({ signal: watching.signal });
    const text = await scrape(portal.url);
    watching.abort();
    for (const line of [
      'jobs{kind="launch",status="succeeded"} 1',
      'environments{status="ready"} 1',
      'aws_calls_total{service="CloudFormation",operation="CreateStack",outcome="ok"} 1',
      'aws_calls_total{service="CloudFormation",operation="DescribeStackEvents",outcome="throttled"} 1',
      'http_request_duration_seconds_count{method="PUT",route="/api/v1/environments/{ref}",status="2xx"} 1',
      'streams_open 1',
      'workers 1',
      'database_up 1',
    ])
      expect(text).toContain(`\nstacklease_${line}\n`);
    for (const name of [
      'queue_lag_seconds',
      'wake_up_delay_seconds_count',
      'chore_duration_seconds_count{chore="leases",outcome="ok"}',
    ])
      expect(text).toContain(`\nstacklease_${name} `);
    expect(text).not.toContain(rig.name);
    await until(
      () => scrape(portal.url),
      (now) => now.includes('streams_open 0'),
    );
  });

  it('logs with the ids of the job, and of the request that a 500 names', async () => {
    const { job } = await rig.get();
    expect(logged()).toContainEqual(expect.objectContaining({ jobId: job.id }));

    await portal.sql('ALTER TABLE "Team" RENAME TO away');
    const response = await fetch(`${portal.url}/api/v1/teams`, bearer(portal.token));
    await portal.sql('ALTER TABLE away RENAME TO "Team"');
    const requestId = response.headers.get('x-request-id');
    expect(await response.json()).toMatchObject({
      status: 500,
      requestId,
      detail: expect.stringContaining(requestId),
    });
    const lines = await until(
      () => logged().filter((line) => line.requestId === requestId),
      (found) => found.length === 2,
    );
    expect(lines).toMatchObject([
      { msg: 'A request failed' },
      { route: '/api/v1/teams', status: 500 },
    ]);
    expect(await problemOf(rig.get('none'))).not.toHaveProperty('requestId');
  });

  it("logs a page's error as JSON, under the number that the page shows", async () => {
    const signedIn = await fetch(portal.signInLink, { redirect: 'manual' });
    const cookie = signedIn.headers.getSetCookie().map((each) => each.split(';')[0]);
    await portal.sql('ALTER TABLE "Team" RENAME TO away');
    const response = await fetch(`${portal.url}/teams`, { headers: { cookie: cookie.join('; ') } });
    const page = await response.text();
    await portal.sql('ALTER TABLE away RENAME TO "Team"');
    const line = await until(() => logged().find(({ msg }) => msg === 'A page failed'));
    expect(line.requestId).toBe(response.headers.get('x-request-id'));
    expect(page).toContain(line.err.digest);
    expect(portal.output()).not.toMatch(/^\s+at /m);
  });

  it('has a worker that serves its own, and deletes old events', async ({ onTestFinished }) => {
    const gone = await rig.launchAnother('gone', 'Resources: { Topic: { Type: AWS::SNS::Topic } }');
    await rig.tearDown('deleted', gone.id);
    await portal.sql(
      `UPDATE "Job" SET "finishedAt" = now() - interval '31 days' WHERE kind = 'launch'`,
    );
    const port = await freePort();
    const worker = runStacklease(['start', '--only', 'worker'], {
      ...{ DATABASE_URL: portal.databaseUrl, STACKLEASE_SECRET: TEST_SECRET, ...SETTINGS },
      ...{ STACKLEASE_DATA_DIR: portal.dataDir, STACKLEASE_MONITOR_PORT: `${port}` },
      STACKLEASE_EVENT_RETENTION: '30d',
    });
    onTestFinished(() => worker.end());
    const url = `http://127.0.0.1:${port}`;
    await until(
      () => statusAt(`${url}/api/health/ready`),
      (status) => status === 200,
    );
    expect(await scrape(url)).toContain('stacklease_workers 2\n');
    expect(await statusAt(`${url}/api/v1/me`)).toBe(404);

    expect(await until(rig.events, (events) => events.length === 1)).toMatchObject([
      { logicalId: 'Files', status: 'CREATE_COMPLETE' },
    ]);
    for (const { status } of await rig.events(gone.id)) expect(status).toMatch(/^DELETE_/);
    expect((await rig.timeline()).job.status).toBe('succeeded');

    const [streamed, done] = [[], new AbortController()];
    const following = followEnvironment(portal.api, {
      ...{ id, signal: done.signal, onEvent: (event) => streamed.push(event) },
      onEnvironment: ({ status }) => status === 'deleted' && done.abort(),
    });
    const monthAgo = new Date(Date.now() - 31 * 86_400_000).toISOString();
    rig.proxy.spoil(
      'DescribeStackEvents',
      rewrite((body) => body.replace(/(?<=<Timestamp>)[^<]+/g, monthAgo)),
    );
    await rig.tearDown();
    await following;
    expect(streamed.map(({ status }) => status)).not.toContain('CREATE_IN_PROGRESS');
    expect(streamed).toEqual(await rig.events(id));
  });

  it('on a signal turns unready, ends its streams, and finishes its requests', async () => {
    const stream = await portal.api.streamEnvironments();
    const slow = request(`${portal.url}/api/v1/teams/late`, {
      method: 'PUT',
      headers: { ...bearer(portal.token).headers, 'content-type': 'application/json' },
    });
    slow.write('{');
    await until(
      () => scrape(portal.url),
      (text) => text.includes('http_requests_open 2'),
    );

    const exited = portal.end();
    expect(
      await until(
        () => statusAt(`${portal.url}/api/health/ready`),
        (status) => status !== 200,
        10,
      ),
    ).toBe(503);
    // A connection that was cut would make this throw.
    expect(await stream.text()).toContain('retry:');
    const [answer] = await once(slow.end('}'), 'response');
    expect([answer.statusCode, answer.headers.connection]).toEqual([201, 'close']);
    expect(await exited).toBe(0);
    expect(await portal.sql('SELECT id FROM "Process"')).toEqual([]);
  });
});
