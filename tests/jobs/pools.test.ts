import { EC2 } from '@aws-sdk/client-ec2';
import { describe, it } from 'vitest';
import { SIZED, startGuardedRig } from '../support/guarded';
import { awsError } from '../support/fault-proxy';
import { clientAt } from '../support/rig';
import { problemOf, sharedPortal } from '../support/shared-portal';
import { EXPORTER, IMPORTER } from '../support/templates';
import { easingOff, until } from '../support/until';

const portal = sharedPortal({ env: { STACKLEASE_SIMULATOR_SPEED: '1000' } });

async function startPoolRig(onFinished, options?) {
  const rig = await startGuardedRig(portal, onFinished, undefined, options);
  const params = { name: rig.name };
  return {
    ...rig,
    keep: (size, more = {}) =>
      portal.api.putPool({
        params,
        body: { blueprint: rig.name, target: rig.name, size, ...more },
      }),
    pool: (test = () => true) => until(() => portal.api.getPool({ params }), test, easingOff()),
    inDatabase: (table, change) =>
      portal.sql(
        `UPDATE "${table}" SET ${change} WHERE ${table === 'Pool' ? 'id' : '"leftAt" IS NULL AND "poolId"'} = (SELECT id FROM "Pool" WHERE name = '${rig.name}')`,
      ),
  };
}

const fullOf =
  (size, ...former) =>
  ({ ready, members }) =>
    ready === size && members.length === size && !members.some(({ id }) => former.includes(id));

/** The chore notices that a moment after the pool is full. */
const isMended = ({ problem }) => problem === null;

describe.concurrent('a pool', () => {
  it('gives a matching launch a member without calling AWS, and never takes it back', async ({
    expect,
    onTestFinished,
  }) => {
    const rig = await startPoolRig(onTestFinished);
    const { put, api, id: ownerId } = rig.developer;
    await rig.keep(1, { inputs: { Size: 't3.small' } });
    const [member] = (await rig.pool(fullOf(1))).members;
    expect((await api.listPools()).items).toContainEqual(
      expect.objectContaining({
        name: rig.name,
        ready: 1,
        values: { Mode: 'work', Size: 't3.small' },
      }),
    );
    expect(await put('other')).toMatchObject({ status: 'launching', pool: null });
    expect(await put('secret', { Size: 't3.small', Password: 'my-own-password' })).toMatchObject({
      status: 'launching',
    });

    const mend = rig.proxy.spoil('.*', () => 'drop');
    const warm = await put('demo', { Size: 't3.small', Mode: 'work' }, { ttl: '2h' });
    mend();
    expect(warm).toMatchObject({
      id: member.id,
      name: 'demo',
      status: 'ready',
      change: 'created',
      pool: rig.name,
      owner: { id: ownerId },
    });
    expect(Date.parse(warm.expiresAt) - Date.parse(warm.createdAt)).toBeCloseTo(7_200_000, -4);
    expect(await put('demo', { Size: 't3.small', Mode: 'work' })).toMatchObject({
      change: 'unchanged',
      expiresAt: warm.expiresAt,
    });

    await api.deleteEnvironment({ params: { ref: 'demo' } });
    await rig.reaches('deleted', member.id);
    const { stats, members } = await rig.pool(fullOf(1, member.id));
    expect(stats).toMatchObject({ hits: 1, misses: 0, hitRate: 1, suggestedSize: null });
    expect(Math.min(stats.savedSeconds, stats.idleCost)).toBeGreaterThan(0);
    await portal.api.removePool({ params: { name: rig.name } });
    await rig.reaches('deleted', members[0].id);
  });

  it('holds a claim to quotas, guardrails and approvals', async ({ expect, onTestFinished }) => {
    const rig = await startPoolRig(onTestFinished);
    const { put } = rig.developer;
    await rig.guard({ maxPerTarget: 2, longestLease: '4h' });
    await rig.guard({ longestLease: '2h', effect: 'approval' }, '-long');
    await rig.keep(3);
    await rig.pool(fullOf(3));
    expect((await problemOf(put('long', {}, { ttl: '5h' }))).status).toBe(422);
    expect(await put('asking', {}, { ttl: '3h' })).toMatchObject({
      status: 'pending_approval',
      pool: null,
    });
    expect(await put('warm')).toMatchObject({ status: 'ready' });
    expect((await problemOf(put('third'))).findings).toMatchObject([
      { code: 'guardrail_max_per_target' },
    ]);
    expect((await rig.pool()).stats.hits).toBe(1);
  });

  it('replaces a member that is outdated, old, unhealthy or in use', async ({
    expect,
    onTestFinished,
  }) => {
    const rig = await startPoolRig(onTestFinished);
    await rig.keep(1);
    let [{ id }] = (await rig.pool(fullOf(1))).members;
    const ec2 = new EC2(clientAt(rig.simulatorUrl));
    const causes = [
      () =>
        portal.api.putBlueprint({
          params: { slug: rig.name },
          body: { files: { 'template.yaml': `${SIZED}Description: Newer` } },
        }),
      () => rig.inDatabase('PoolMember', `"createdAt" = now() - interval '25 hours'`),
      async () => {
        await ec2.stopInstances({ InstanceIds: [(await rig.get(id)).resources[0].physicalId] });
        await rig.inDatabase('PoolMember', '"checkAt" = now()');
      },
    ];
    for (const cause of causes) {
      await cause();
      const former = id;
      [{ id }] = (await rig.pool(fullOf(1, former))).members;
      await rig.reaches('deleted', former);
    }
    await portal.api.handOver({ params: { ref: id }, body: { owner: rig.developer.email } });
    await rig.pool(fullOf(1, id));
    expect(await rig.get(id)).toMatchObject({
      status: 'ready',
      blueprint: { version: 2 },
      expiresAt: expect.any(String),
    });

    const [last] = (await rig.pool()).members;
    const tomorrow = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'][
      (new Date().getUTCDay() + 2) % 7
    ];
    expect(await rig.keep(1, { hours: { days: tomorrow, from: '9am', to: '5pm' } })).toMatchObject({
      open: false,
      hours: { to: '17:00' },
    });
    await rig.reaches('deleted', last.id);
  });

  it('backs off when it keeps failing, tells the admins, and recovers', async ({
    expect,
    onTestFinished,
  }) => {
    const rig = await startPoolRig(onTestFinished);
    const mend = rig.proxy.spoil('CreateStack', () =>
      awsError('LimitExceededException', 'Too many stacks'),
    );
    await rig.keep(2);
    const pauses = [];
    for (let round = 0; round < 3; round++) {
      if (round > 0) await rig.inDatabase('Pool', '"pausedUntil" = now()');
      const { pausedUntil, problem } = await rig.pool(
        (pool) => pool.pausedUntil && pool.members.length === 0,
      );
      pauses.push(Math.ceil((Date.parse(pausedUntil) - Date.now()) / 60_000));
      expect(problem).toContain('Too many stacks');
    }
    expect(pauses).toEqual([1, 2, 4]);
    const { items } = await portal.api.listNotifications();
    expect(items.filter(({ title }) => title.includes(rig.name))).toMatchObject([
      { kind: 'admin' },
    ]);
    mend();
    await rig.inDatabase('Pool', '"pausedUntil" = now()');
    await rig.pool(fullOf(2));
    await rig.pool(isMended);
  });

  it('launches no more while a former member cannot be deleted', async ({
    expect,
    onTestFinished,
  }) => {
    const rig = await startPoolRig(onTestFinished);
    await rig.keep(1);
    const [{ id }] = (await rig.pool(fullOf(1))).members;
    rig.proxy.spoil('DeleteStack', () =>
      awsError('ValidationError', 'Stack cannot be deleted while TerminationProtection is enabled'),
    );
    await rig.keep(0);
    await rig.reaches('delete_failed', id);
    await rig.keep(1);
    expect((await rig.pool(({ problem }) => problem)).problem).toContain('could not be torn down');
    expect(await rig.stacksEver()).toHaveLength(1);
  });

  it('imports only from what will not expire', async ({ expect, onTestFinished }) => {
    const rig = await startPoolRig(onTestFinished, { template: IMPORTER });
    const exporter = await rig.launchAnother('files', EXPORTER);
    await rig.keep(1);
    expect((await rig.pool(({ problem }) => problem)).problem).toContain(
      `import from ${exporter.name}`,
    );
    expect(await rig.stacksEver()).toHaveLength(1);

    await portal.api.putProtection({ params: { ref: exporter.id }, body: { protected: true } });
    await rig.inDatabase('Pool', '"pausedUntil" = now()');
    await rig.pool(fullOf(1));
    await rig.pool(isMended);
  });

  it('pauses when its members keep going bad, until a new one has passed a check', async ({
    expect,
    onTestFinished,
  }) => {
    const rig = await startPoolRig(onTestFinished);
    await rig.keep(3);
    const ec2 = new EC2(clientAt(rig.simulatorUrl));
    const ids = (await rig.pool(fullOf(3))).members.map(({ id }) => id);
    for (const id of ids)
      await ec2.stopInstances({ InstanceIds: [(await rig.get(id)).resources[0].physicalId] });
    await rig.inDatabase('PoolMember', '"checkAt" = now()');
    const { problem } = await rig.pool(({ pausedUntil }) => pausedUntil);
    expect(problem).toContain('keep going bad. The instance Server is');

    await rig.inDatabase('Pool', '"pausedUntil" = now()');
    expect(await rig.pool(fullOf(3, ...ids))).toMatchObject({ problem });
    await rig.inDatabase('PoolMember', '"checkAt" = now()');
    await rig.pool(isMended);
  });

  const topic =
    'Parameters: { Label: { Type: String, Default: a } }\nResources:\n  Topic: { Type: AWS::SNS::Topic, Properties: { TopicName: !Ref Label } }';
  it.for([
    [
      'owned',
      topic,
      'inputs: { Label: { default: "{{ owner.name }}" } }',
      'The input Label depends on its owner',
    ],
    ['named', topic, 'appendName: true', "depends on the environment's name"],
    [
      'secretive',
      topic.replace('Default: a', 'NoEcho: true'),
      'name: Secretive',
      'It takes the secret Label from each user',
    ],
  ])(
    'says why the blueprint %s cannot be pooled',
    async ([slug, template, manifest, why], { expect }) => {
      await portal.api.putBlueprint({
        params: { slug },
        body: { files: { 'template.yaml': template, 'blueprint.yaml': manifest } },
      });
      const { findings } = await problemOf(
        portal.api.putPool({ params: { name: slug }, body: { blueprint: slug, size: 1 } }),
      );
      expect(findings).toMatchObject([
        { code: 'cannot_be_pooled', message: expect.stringContaining(why) },
      ]);
    },
  );
});

it('lets its members go with a lease after a restore, since anyone may have taken them', async ({
  expect,
  onTestFinished,
}) => {
  const rig = await startPoolRig(onTestFinished);
  await rig.keep(1);
  const [{ id }] = (await rig.pool(fullOf(1))).members;
  await portal.sql(`UPDATE "Installation" SET "expiryHold" = 'restore'`);
  expect(await rig.pool(({ members }) => members.length === 0)).toMatchObject({ held: true });
  expect(await rig.get(id)).toMatchObject({ status: 'ready', expiresAt: expect.any(String) });
  expect(await rig.stacksEver()).toHaveLength(1);
});
