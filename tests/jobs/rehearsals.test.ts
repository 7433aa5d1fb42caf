import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, it } from 'vitest';
import { isOpen } from '@/lib/domain/rehearsal/run';
import { commandLine } from '../cli/run';
import { zoneAtNoon } from '../support/clock';
import { awsError } from '../support/fault-proxy';
import { createRepository } from '../support/git';
import { HOST_SETTINGS, nodesWith, startHostRig } from '../support/host-rig';
import { signedIn } from '../support/people';
import { runStacklease, TEST_SECRET } from '../support/portal';
import { startRig } from '../support/rig';
import { problemOf, sharedPortal } from '../support/shared-portal';
import { FLAKY_TEMPLATE, queueTemplate } from '../support/templates';
import { easingOff, until } from '../support/until';

const portal = sharedPortal({ env: HOST_SETTINGS });
const cli = commandLine(() => ({ STACKLEASE_URL: portal.url, STACKLEASE_TOKEN: portal.token }));

/** The only nights are those that a test brings on. */
const { timeZone, hoursAhead } = zoneAtNoon();
const BROKEN = queueTemplate({ fail: 'create', reason: 'No room for a queue' });
const files = (template) => ({ 'template.yaml': template });

/** The verbs of one blueprint, which is rehearsed on the target of the same name. */
function rehearsed(slug: string) {
  const { api } = portal;
  const params = { slug };
  const read = (number) => api.getRehearsal({ params: { slug, number } });
  const ended = (number) =>
    until(
      () => read(number),
      (run) => !isOpen(run),
      easingOff(),
    );
  return {
    params,
    read,
    ended,
    set: (body = {}) => api.putRehearsalSettings({ params, body: { target: slug, ...body } }),
    start: (body = {}) => api.startRehearsal({ params, body }),
    run: async (body = {}) => ended((await api.startRehearsal({ params, body })).number),
    push: (template, by = api) => by.putBlueprint({ params, body: { files: files(template) } }),
    get: () => api.getBlueprint({ params }),
    runs: async () => (await api.listRehearsals({ params })).items.reverse(),
    night: () =>
      portal.sql(`UPDATE "RehearsalSettings" SET "nextAt" = now() - interval '3 days'
        WHERE "blueprintId" = (SELECT id FROM "Blueprint" WHERE slug = '${slug}')`),
    notices: async (to = api) =>
      (await to.listNotifications({ query: { limit: 1000 } })).items.filter(({ title }) =>
        title.includes(`of ${slug} failed`),
      ),
  };
}

async function stage(onFinished, options?) {
  const rig = await startRig(portal.api, onFinished, options);
  const stallLaunches = () =>
    rig.proxy.spoil('CreateStack', () => awsError('Throttling', 'Rate exceeded'));
  return { rig, stallLaunches, blueprint: rehearsed(rig.name) };
}

describe.concurrent('a rehearsal', () => {
  it('makes up secrets, deletes what it launched and tells developers only the summary', async ({
    onTestFinished,
  }) => {
    const template = FLAKY_TEMPLATE.replace(', Default: the-default-password', '');
    const { rig, blueprint } = await stage(onTestFinished, { template });
    expect(await blueprint.get()).not.toHaveProperty('rehearsal');
    expect((await problemOf(blueprint.start())).detail).toContain('is not rehearsed');
    for (const [body, code] of [
      [{ inputs: { Password: 'hunter2' } }, 'input_secret'],
      [{ inputs: { Mode: 'other' } }, 'input_allowed_values'],
      [{ preset: 'small' }, 'unknown_preset'],
      [{ target: 'nowhere' }, 'unknown_target'],
    ])
      expect((await problemOf(blueprint.set(body))).findings).toMatchObject([{ code }]);

    await portal.api.putTeam({ params: { name: 'inner' }, body: { members: [] } });
    await portal.api.limitTarget({ params: { name: rig.name }, body: { teams: ['inner'] } });
    expect(
      await blueprint.set({ inputs: { Mode: ' work ' }, nightlyAt: '2am', timeZone }),
    ).toMatchObject({
      inputs: { Mode: 'work' },
      nightlyAt: '02:00',
    });
    const curator = await signedIn(portal, 'outside-curator', 'curator');
    const { params } = blueprint;
    await curator.api.putBlueprint({ params, body: { files: files(BROKEN), publish: false } });
    const closed = await problemOf(curator.api.startRehearsal({ params, body: { version: 2 } }));
    expect(closed.status).toBe(403);
    await curator.api.startRehearsal({ params, body: {} });

    const run = await blueprint.ended(1);
    expect(run).toMatchObject({ status: 'passed', simulated: true, deletion: 'clean' });
    expect(run.seconds).toBeGreaterThan(1);
    expect(await rig.get(run.environmentId)).toMatchObject({
      status: 'deleted',
      inputs: { Password: '****' },
    });
    const developer = await portal.developer('reader');
    const [card] = (await developer.api.listBlueprints({ query: { search: rig.name } })).items;
    expect(card.rehearsal).toEqual({
      required: false,
      failed: null,
      passed: {
        version: 1,
        at: run.finishedAt,
        seconds: run.seconds,
        simulated: true,
        deletion: 'clean',
      },
    });
  });

  it('holds a version back until it passes, but not one that was live', async ({
    onTestFinished,
  }) => {
    const { blueprint } = await stage(onTestFinished);
    const author = await signedIn(portal, 'author', 'curator');
    await blueprint.set({ required: true });
    expect(await blueprint.push(BROKEN, author.api)).toMatchObject({
      version: 2,
      published: false,
      currentVersion: 1,
      held: { version: 2, rehearsal: 1 },
    });
    expect(await blueprint.ended(1)).toMatchObject({
      status: 'failed',
      deletion: 'clean',
      failure: {
        failedAt: 'launch',
        cause: { logicalId: 'Queue', reason: expect.stringContaining('No room') },
      },
    });
    for (const to of [author.api, portal.api])
      expect(await blueprint.notices(to)).toMatchObject([
        { text: expect.stringContaining('does not go live') },
      ]);
    expect(await blueprint.push(BROKEN)).toMatchObject({
      held: { rehearsal: 1, status: 'failed' },
    });
    const developer = await portal.developer('bystander');
    const seen = await developer.api.getBlueprint({ params: blueprint.params });
    expect([seen.held, seen.rehearsal.failed]).toEqual([undefined, null]);

    await blueprint.push(queueTemplate({ seconds: 0.3 }));
    await blueprint.ended(2);
    expect(await blueprint.get()).toMatchObject({
      currentVersion: 3,
      rehearsal: { passed: { version: 3 } },
    });
    const choose = (version) =>
      author.api.putCurrentVersion({ params: blueprint.params, body: { version } });
    expect(await choose(2)).toMatchObject({ currentVersion: 3, held: { version: 2 } });
    const back = await choose(1);
    expect([back.currentVersion, back.held]).toEqual([1, undefined]);
  });

  it('does not publish a version that another has overtaken', async ({ onTestFinished }) => {
    const { blueprint, stallLaunches } = await stage(onTestFinished);
    await blueprint.set({ required: true });
    const release = stallLaunches();
    await blueprint.push(queueTemplate({ seconds: 0.3 }));
    await until(
      () => blueprint.read(1),
      (run) => run.environmentId,
    );
    await blueprint.push(queueTemplate({ seconds: 0.4 }));
    await portal.api.putDraft({ params: blueprint.params, body: { files: files(BROKEN) } });
    const { revision } = await portal.api.getDraft({ params: blueprint.params });
    await portal.api.releaseDraft({ params: blueprint.params, body: { revision, publish: true } });
    release();

    await blueprint.ended(3);
    expect((await blueprint.runs()).map(({ status }) => status)).toEqual([
      'passed',
      'cancelled',
      'failed',
    ]);
    expect(await blueprint.get()).toMatchObject({ currentVersion: 1, held: { version: 4 } });
    await blueprint.set({ required: false });
    const lifted = await blueprint.get();
    expect([lifted.currentVersion, lifted.held]).toEqual([1, undefined]);
  });

  it('passes with what is retained, and fails on what cannot be deleted', async ({
    onTestFinished,
  }) => {
    const template = 'Resources: { Kept: { Type: AWS::S3::Bucket, DeletionPolicy: Retain } }';
    const { blueprint } = await stage(onTestFinished, { template });
    await blueprint.set({ nightlyAt: '02:00', timeZone });
    await blueprint.start();
    await blueprint.push(queueTemplate({ fail: 'delete', reason: 'It is in use' }));
    expect(await blueprint.ended(1)).toMatchObject({
      status: 'passed',
      deletion: 'leaves',
      leftovers: [{ logicalId: 'Kept', outcome: 'retained' }],
    });
    expect(await blueprint.ended(2)).toMatchObject({
      status: 'failed',
      trigger: 'publish',
      failure: { failedAt: 'teardown', cause: { logicalId: 'Queue' } },
      leftovers: [{ logicalId: 'Queue', outcome: 'remaining' }],
    });
    await blueprint.night();
    await until(blueprint.runs, (runs) => runs.length === 3);
    expect((await blueprint.ended(3)).failure.cause.kind).toBe('earlier_run_stuck');
  });

  it('fails with the reason of a refusal, and says so once however many nights it lasts', async ({
    onTestFinished,
  }) => {
    const { rig, blueprint } = await stage(onTestFinished);
    await blueprint.set({ nightlyAt: '02:00', timeZone });
    const night = async (number) => {
      await blueprint.night();
      await until(blueprint.runs, (runs) => runs.length === number);
      return blueprint.ended(number);
    };
    await portal.api.putBlueprintStatus({ params: blueprint.params, body: { status: 'archived' } });
    expect(await night(1)).toMatchObject({
      trigger: 'nightly',
      environmentId: null,
      failure: { failedAt: 'start', cause: { kind: 'blueprint_archived' } },
    });
    await night(2);
    expect(await blueprint.notices()).toHaveLength(1);
    await portal.api.deleteTarget({ params: { name: rig.name } });
    expect((await night(3)).failure.cause.reason).toContain('has been removed');
    expect(await blueprint.notices()).toHaveLength(2);
    const { nextAt } = await portal.api.getRehearsalSettings({ params: blueprint.params });
    expect(Date.parse(nextAt) % 86_400_000).toBe(((26 - hoursAhead) % 24) * 3_600_000);
  });

  it('on the simulator counts neither as a real pass nor for a real forecast', async ({
    onTestFinished,
  }) => {
    const server = createServer();
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const ready = { name: 'The port answers', on: 'Node', port: server.address().port };
    const real = await startHostRig(portal, onTestFinished, nodesWith({}));
    const { rig: simulator } = await stage(onTestFinished);
    const blueprint = rehearsed(real.name);
    const { params } = blueprint;
    const forecastOn = ({ name }) => portal.api.forecastLaunch({ params, body: { target: name } });
    async function expectLearnt(target, { environmentId }) {
      const { spans } = await real.timeline(environmentId, 1);
      const { startedAt, endedAt } = spans.find(({ id }) => id === 'Node1');
      const seconds = (Date.parse(endedAt) - Date.parse(startedAt)) / 1000;
      expect((await forecastOn(target)).resources).toMatchObject([{ id: 'Node1', seconds }]);
    }

    await blueprint.set({ target: simulator.name, required: true });
    await portal.api.putBlueprint({
      params,
      body: { files: nodesWith({ ready }), publish: false },
    });
    const simulated = await blueprint.run({ version: 2 });
    expect(simulated).toMatchObject({ status: 'passed', probes: 0 });
    await expectLearnt(simulator, simulated);
    expect((await forecastOn(real)).basis).toBe('table');

    await blueprint.set({ required: true });
    const asked = await portal.api.putCurrentVersion({ params, body: { version: 2 } });
    expect(asked).toMatchObject({ currentVersion: 1, held: { rehearsal: 2 } });
    expect(await blueprint.ended(2)).toMatchObject({
      status: 'passed',
      simulated: false,
      probes: 1,
    });
    await expectLearnt(real, await blueprint.read(2));
    expect(await blueprint.get()).toMatchObject({
      currentVersion: 2,
      rehearsal: { passed: { simulated: false } },
    });
  });

  it('is stopped by a guardrail, as any launch is', async ({ onTestFinished }) => {
    const { rig, blueprint } = await stage(onTestFinished);
    const body = { targets: [rig.name], resourceTypes: ['AWS::S3::*'] };
    await portal.api.putGuardrail({ params: { name: 'only-buckets' }, body });
    await blueprint.set();
    expect((await blueprint.run()).failure).toMatchObject({
      failedAt: 'start',
      cause: { reason: expect.stringContaining('only-buckets') },
    });
    expect(await rig.stacksEver()).toEqual([]);
  });

  it('carries the probe that failed', async ({ onTestFinished }) => {
    const server = createServer((_, response) => response.writeHead(503).end());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const ready = {
      name: 'The page is served',
      url: `http://127.0.0.1:${server.address().port}/`,
      timeout: '1s',
    };
    const blueprint = rehearsed(
      (await startHostRig(portal, onTestFinished, nodesWith({ ready }))).name,
    );
    await blueprint.set();
    expect(await blueprint.run()).toMatchObject({
      status: 'failed',
      deletion: 'clean',
      failure: {
        cause: {
          title: expect.stringContaining('The page is served'),
          reason: expect.stringContaining('503'),
        },
      },
    });
  });

  it('is torn down when it is cancelled, or outlasts its lease', async ({ onTestFinished }) => {
    const { rig, blueprint, stallLaunches } = await stage(onTestFinished);
    stallLaunches();
    await blueprint.set();
    const launching = async () => {
      const { number } = await blueprint.start();
      return until(
        () => blueprint.read(number),
        (run) => run.environmentId,
      );
    };
    const first = await launching();
    const { expiresAt } = await rig.get(first.environmentId);
    expect(Date.parse(expiresAt) - Date.parse(first.startedAt)).toBeCloseTo(4 * 3_600_000, -5);
    await portal.api.cancelRehearsal({ params: { ...blueprint.params, number: 1 } });
    const second = await launching();
    await portal.sql(
      `UPDATE "Environment" SET "expiresAt" = now() WHERE id = '${second.environmentId}'`,
    );
    expect((await blueprint.ended(2)).failure.cause.reason).toContain('lease of 4h ended');
    expect(await blueprint.read(1)).toMatchObject({ status: 'cancelled', failure: null });
    for (const run of [first, second])
      expect((await rig.get(run.environmentId)).status).toBe('deleted');
  });

  it('is set, awaited and read from the command line', async ({ onTestFinished }) => {
    const { rig } = await stage(onTestFinished);
    const slug = rig.name;
    await cli.succeed(`rehearsal set ${slug} --target ${slug} --input Delay=5 --nightly 3am`);
    expect(await cli.json(`rehearsal set ${slug} --required --no-nightly`)).toMatchObject({
      inputs: { Delay: '5' },
      onPublish: true,
      required: true,
      nightlyAt: null,
    });
    cli.write('broken.json', BROKEN);
    expect(await cli.succeed(`blueprint push broken.json --slug ${slug}`)).toContain(
      'Launches still take version 1',
    );
    expect(await cli.run(`rehearsal run ${slug}`)).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(
        /\(Simulated\): failed[^]*Queue could not be created[^]*No room/,
      ),
    });
    expect(await cli.succeed(`rehearsal list ${slug}`)).toContain('Queue could not be created');
  });
});

it('holds what git syncs, and lets a revert take it back', async ({ onTestFinished }) => {
  const repository = createRepository();
  const source = { params: { name: 'team' } };
  const sync = async (template) => {
    repository.commit({ 'synced/template.yaml': template });
    return (await portal.api.syncSource(source)).blueprints;
  };
  repository.commit({ 'synced/template.yaml': queueTemplate() });
  await portal.api.putSource({ ...source, body: { url: repository.path, interval: null } });
  await sync(queueTemplate());
  const blueprint = rehearsed('synced');
  const { name: target } = await startRig(portal.api, onTestFinished);
  await blueprint.set({ target, required: true });

  await portal.sql(`UPDATE "Installation" SET "expiryHold" = 'restore', "heldAt" = now()`);
  expect(await sync(BROKEN)).toMatchObject([{ outcome: 'held', version: 1 }]);
  expect(await sync(queueTemplate())).toMatchObject([{ outcome: 'unchanged' }]);
  expect(await blueprint.get()).not.toHaveProperty('held');
  await sync(queueTemplate({ seconds: 0.3 }));
  expect(
    await until(
      () => blueprint.read(2),
      ({ note }) => note,
    ),
  ).toMatchObject({
    status: 'queued',
    note: expect.stringContaining('restored'),
  });
  await portal.api.putExpiry({ body: { held: false, force: true } });

  expect(await blueprint.ended(2)).toMatchObject({ status: 'passed', note: null });
  expect((await portal.api.getSource(source)).blueprints).toMatchObject([
    { outcome: 'published', version: 3 },
  ]);
});

it('runs one at a time with two workers, and survives a kill', async ({ onTestFinished }) => {
  const { rig, blueprint } = await stage(onTestFinished);
  // The embedded database serves only its own process.
  if (portal.databaseUrl) {
    const worker = runStacklease(['start', '--only', 'worker'], {
      ...process.env,
      DATABASE_URL: portal.databaseUrl,
      STACKLEASE_SECRET: TEST_SECRET,
      STACKLEASE_DATA_DIR: cli.folder,
    });
    onTestFinished(() => worker.end());
    await worker.printed(/worker/i);
  }
  await blueprint.set({ required: true });
  const started = await Promise.all(Array.from({ length: 5 }, () => blueprint.start()));
  expect(started.map(({ number }) => number)).toEqual([1, 1, 1, 1, 1]);
  await blueprint.push(queueTemplate({ seconds: 0.3 }));
  await until(
    () => blueprint.read(1),
    ({ status }) => status !== 'queued',
  );
  await portal.kill();
  await portal.restart();

  await blueprint.ended(2);
  const [first, second, ...more] = await blueprint.runs();
  expect([first.status, second.status, more]).toEqual(['passed', 'passed', []]);
  expect(second.startedAt >= first.finishedAt).toBe(true);
  expect((await rig.stacksEver()).map(({ StackStatus }) => StackStatus)).toEqual([
    'DELETE_COMPLETE',
    'DELETE_COMPLETE',
  ]);
  expect((await blueprint.get()).currentVersion).toBe(2);
});
