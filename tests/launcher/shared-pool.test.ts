import pg from 'pg';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { createCluster } from '../support/cluster';
import { describeWith } from '../support/prerequisites';
import { startRig } from '../support/rig';
import { queueTemplate } from '../support/templates';
import { until } from '../support/until';

describeWith('postgres', 'a pool that two web and two worker processes share', () => {
  let cluster, webs, workers;
  beforeAll(async () => {
    cluster = await createCluster();
    const started = await Promise.all(
      ['web', 'web', 'worker', 'worker'].map((only) => cluster.start(only)),
    );
    [webs, workers] = [started.slice(0, 2), started.slice(2)];
  });
  afterAll(() => cluster.stop());

  async function startPool(onFinished, size) {
    const { api } = webs[1];
    const rig = await startRig(api, onFinished, { template: queueTemplate({ seconds: 0 }) });
    const [params, body] = [{ name: rig.name }, { blueprint: rig.name, target: rig.name }];
    const full = () =>
      until(
        () => api.getPool({ params }),
        ({ ready, members }) => ready === size && members.length === size,
      );
    await api.putPool({ params, body: { ...body, size } });
    return { rig, full, launch: (web, ref) => web.api.putEnvironment({ params: { ref }, body }) };
  }

  /** Stops whoever writes to a table, kills those processes in the middle of that, and lets go. */
  async function killAt(table, processes, provoke) {
    const client = new pg.Client(cluster.databaseUrl);
    await client.connect();
    await client.query(`BEGIN; LOCK TABLE "${table}" IN SHARE MODE`);
    const provoked = provoke().catch((error) => error);
    await until(
      async () =>
        (
          await cluster.sql(
            `SELECT FROM pg_locks WHERE relation = '"${table}"'::regclass AND NOT granted`,
          )
        ).length,
    );
    await Promise.all(processes.map((each) => each.end('SIGKILL')));
    await client.end();
    return provoked;
  }

  it('gives fifty simultaneous launches ten distinct warm environments and forty cold ones', async ({
    onTestFinished,
  }) => {
    const { rig, full, launch } = await startPool(onTestFinished, 10);
    const { members } = await full();
    // No successor comes up meanwhile, as none would at AWS.
    rig.proxy.spoil('CreateStack', () => new Promise(() => {}));
    const answers = await Promise.all(
      Array.from({ length: 50 }, (_, index) => launch(webs[index % 2], `env-${index}`)),
    );
    const idsOf = (wanted) =>
      answers.flatMap(({ id, status }) => (status === wanted ? id : [])).sort();
    expect(idsOf('ready')).toEqual(members.map(({ id }) => id).sort());
    expect(new Set(idsOf('launching')).size).toBe(40);
    const params = { name: rig.name };
    const refilling = await until(
      () => webs[0].api.getPool({ params }),
      ({ filling }) => filling >= 10,
    );
    expect(refilling).toMatchObject({ filling: 10, ready: 0, stats: { hits: 10, misses: 40 } });
    await webs[0].api.removePool({ params });
    await cluster.sql(`UPDATE "Job" SET status = 'cancelled' WHERE "finishedAt" IS NULL`);
  });

  it('loses nothing and doubles nothing when a claim, and then a refill, is killed', async ({
    onTestFinished,
  }) => {
    const { rig, full, launch } = await startPool(onTestFinished, 1);
    const [member] = (await full()).members;
    // The audit row is the last that either writes.
    expect(await killAt('AuditEntry', [webs[0]], () => launch(webs[0], 'demo'))).toBeInstanceOf(
      Error,
    );
    await until(
      async () =>
        (
          await cluster.sql(
            `SELECT FROM pg_stat_activity WHERE datname = current_database() AND query LIKE '%"AuditEntry"%' AND backend_xid IS NOT NULL`,
          )
        ).length === 0,
    );
    expect((await full()).members).toEqual([member]);

    for (const worker of workers) worker.signal('SIGSTOP');
    expect(await launch(webs[1], 'demo')).toMatchObject({ id: member.id, status: 'ready' });
    await killAt('PoolMember', workers, async () =>
      workers.forEach((worker) => worker.signal('SIGCONT')),
    );
    await cluster.start('worker');
    expect((await full()).stats.hits).toBe(1);
    expect(await rig.stacksEver()).toHaveLength(2);
    expect(
      (await webs[1].api.listEnvironments({ query: { target: rig.name } })).items,
    ).toHaveLength(2);
  });
});
