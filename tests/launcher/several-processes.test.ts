import { afterAll, beforeAll, expect, it } from 'vitest';
import { followEnvironment } from '@/lib/client/streams';
import { createCluster } from '../support/cluster';
import { describeWith } from '../support/prerequisites';
import { startRig } from '../support/rig';
import { queueTemplate } from '../support/templates';
import { until, untilStatus } from '../support/until';

const CLOCK_A_MINUTE_AHEAD = `data:text/javascript,${encodeURIComponent(`
  globalThis.Date = class extends Date {
    constructor(...given) { super(...(given.length ? given : [Date.now()])); }
    static now() { return super.now() + 60000; }
    static [Symbol.hasInstance](value) { return value instanceof Object.getPrototypeOf(this); }
  };`)}`;

describeWith('postgres', 'two web and two worker processes on a Postgres server', () => {
  let cluster, workers, apis;

  beforeAll(async () => {
    cluster = await createCluster();
    const fastClock = { NODE_OPTIONS: `--import=${CLOCK_A_MINUTE_AHEAD}` };
    const started = await Promise.all([
      cluster.start('web'),
      cluster.start('web'),
      cluster.start('worker'),
      cluster.start('worker', fastClock),
    ]);
    apis = started.slice(0, 2).map(({ api }) => api);
    workers = started.slice(2);
    await apis[0].putBlueprint({
      params: { slug: 'queue' },
      body: { files: { 't.json': queueTemplate({ seconds: 1 }) } },
    });
  });

  afterAll(() => cluster.stop());

  /** Launches on the built-in simulator through one web process, and watches through the other. */
  async function launchAndWatch(ref, meanwhile = async () => {}) {
    const { id } = await apis[0].putEnvironment({ params: { ref }, body: { blueprint: 'queue' } });
    const watching = new AbortController();
    let last;
    const watched = followEnvironment(apis[1], {
      id,
      signal: watching.signal,
      onEvent() {},
      onEnvironment: (environment) =>
        (last = environment).status !== 'launching' && watching.abort(),
    });
    await until(() => last);
    await Promise.all([meanwhile(), watched]);
    return last;
  }

  it('install once when they start together', async () => {
    expect(await cluster.sql('SELECT name FROM "Target"')).toEqual([{ name: 'local' }]);
    expect((await launchAndWatch('shared')).status).toBe('ready');
  });

  it('make one stack for each name, however the requests race', async ({ onTestFinished }) => {
    const rig = await startRig(apis[0], onTestFinished);
    const names = Array.from({ length: 10 }, (_, index) => `race-${index}`);
    const body = { blueprint: rig.name, target: rig.name };
    await Promise.all(
      [...apis, ...apis].flatMap((api) =>
        names.map((ref) => api.putEnvironment({ params: { ref }, body })),
      ),
    );
    for (const name of names) await rig.until('ready', name);
    expect(rig.proxy.callsTo('CreateStack')).toHaveLength(10);
  });

  it('carry on after every database connection is cut', async () => {
    const cutAll =
      'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()';
    expect((await launchAndWatch('cut', () => cluster.sql(cutAll))).status).toBe('ready');
  });

  it('take over from frozen workers, which do no harm when they wake', async ({
    onTestFinished,
  }) => {
    const rig = await startRig(apis[0], onTestFinished);
    const frozen = rig.proxy.spoilOnce('DescribeStackEvents', (_call, forward) => {
      for (const worker of workers) worker.signal('SIGSTOP');
      return forward();
    });
    await rig.launch();
    await frozen;
    const relief = await cluster.start('worker');
    await rig.until('ready');
    const events = await rig.events();

    for (const worker of workers) worker.signal('SIGCONT');
    await relief.end('SIGKILL');
    const { id } = await rig.tearDown();
    const later = await rig.events(id);
    expect(later.slice(0, events.length)).toEqual(events);
    expect(later.slice(events.length).every(({ status }) => status.startsWith('DELETE_'))).toBe(
      true,
    );
  });

  it('take over the built-in simulator from a killed worker', async () => {
    await Promise.all(workers.map((worker) => worker.end('SIGKILL')));
    const { id } = await apis[1].deleteEnvironment({ params: { ref: 'shared' } });
    await cluster.start('worker');
    const { resources } = await untilStatus(apis[0], id, 'deleted');
    expect(resources).toMatchObject([{ logicalId: 'Queue', status: 'DELETE_COMPLETE' }]);
  });
});
