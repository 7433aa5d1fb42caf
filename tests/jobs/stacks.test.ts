import { describe, expect, it } from 'vitest';
import { sweepNow } from '../support/clock';
import { threeStacks } from '../support/composed';
import { startRig } from '../support/rig';
import { sharedPortal } from '../support/shared-portal';
import { DATABASE, SERVER } from '../support/templates';
import { until } from '../support/until';

const portal = sharedPortal({ env: { STACKLEASE_SIMULATOR_SPEED: '1000' } });

const keyIn = (name) => /-(network|storage|app|pair|data|web)-/.exec(name)[1];
const order = (rig, action) =>
  rig.proxy.callsTo(action).map(({ params }) => keyIn(params.StackName));
const statusesOf = ({ stacks }) =>
  Object.fromEntries(stacks.map(({ key, status }) => [key, status]));

/** Hides the events of these stacks until all have been asked for, so that none can wait for another. */
function together(rig, action, keys) {
  const seen = new Set();
  // The slow one is asked for last, so that it ends last however busy the machine is.
  rig.proxy.spoil(action, async ({ params }, forward) => {
    if (keyIn(params.StackName) === keys[0])
      await until(() => keys.every((key) => order(rig, action).includes(key)));
    return forward();
  });
  rig.proxy.spoil('DescribeStackEvents', async ({ params }, forward) => {
    for (const key of order(rig, action)) seen.add(key);
    const isHeld = keys.includes(keyIn(params.StackName)) && !keys.every((key) => seen.has(key));
    return isHeld ? 'drop' : forward();
  });
}

describe.concurrent('several stacks', () => {
  it('launch together where they can, share one timeline, and go in reverse', async ({
    onTestFinished,
  }) => {
    const rig = await startRig(portal.api, onTestFinished, { files: threeStacks({ network: 2 }) });
    together(rig, 'CreateStack', ['network', 'storage']);
    const { job } = await rig.launch();
    expect(job).toMatchObject({ progress: { total: 4 }, etaSeconds: expect.any(Number) });
    const ready = await rig.until('ready');
    const { outputs } = ready;
    expect(Object.keys(outputs)).toEqual(['app.Wired', 'network.VpcId', 'storage.Bucket']);
    expect(outputs['app.Wired']).toBe(
      `${outputs['network.VpcId']} bucket ${outputs['storage.Bucket']}`,
    );
    expect(order(rig, 'CreateStack').at(-1)).toBe('app');
    expect(rig.proxy.callsTo('CreateStack').at(-1).params.TemplateBody).toBe(
      threeStacks()['app.yaml'],
    );

    const { spans, criticalPath, stack } = await rig.timeline();
    expect(criticalPath).toEqual(['network.Vpc', 'app.Topic']);
    expect(spans.find(({ id }) => id === 'app')).toMatchObject({
      isRoot: true,
      state: 'created',
      needs: ['network', 'storage'],
    });
    expect(stack.segments.map(({ phase }) => phase)).toContain('creating');
    const { source } = await portal.api.getSpan({ params: { ref: rig.name, id: 'app.Topic' } });
    expect(source).toMatchObject({ file: 'app.yaml', line: 6 });
    const preview = await portal.api.previewTeardown({ params: { ref: rig.name } });
    expect(preview.resources.map(({ within, fate }) => `${within} ${fate}`)).toContain(
      'storage deleted',
    );

    together(rig, 'DeleteStack', ['network', 'storage']);
    const { receipt, id } = await rig.tearDown();
    expect(order(rig, 'DeleteStack')[0]).toBe('app');
    expect(receipt.resources.map(({ within, outcome }) => `${within} ${outcome}`).sort()).toEqual(
      ['app', 'network', 'storage', 'storage'].map((key) => `${key} deleted`),
    );
    expect((await rig.timeline(id)).criticalPath).toEqual(['app.Topic', 'network.Vpc']);
  });

  it('keep what came up when one fails, and a retry launches only the rest', async ({
    onTestFinished,
  }) => {
    const rig = await startRig(portal.api, onTestFinished, { files: threeStacks({ network: 1 }) });
    await rig.launch({ Mode: 'create' });
    const failed = await rig.until('failed');
    expect(failed.job.cause).toMatchObject({
      within: 'storage',
      logicalId: 'Queue',
      file: 'storage.yaml',
      line: 8,
    });
    expect(statusesOf(failed)).toEqual({
      network: 'CREATE_COMPLETE',
      storage: 'ROLLBACK_COMPLETE',
      app: null,
    });
    expect((await rig.timeline()).spans.find(({ id }) => id === 'app.Topic').state).toBe(
      'not_started',
    );

    const files = threeStacks({ network: 1 });
    files['blueprint.yaml'] +=
      '\n  network.VpcId: { label: A label that is no reason to replace it }';
    await portal.api.putBlueprint({ params: { slug: rig.name }, body: { files } });
    await rig.launch({ Mode: 'work' });
    const ready = await rig.until('ready');
    expect(order(rig, 'CreateStack').slice(2)).toEqual(['storage', 'app']);
    expect(order(rig, 'DeleteStack')).toEqual(['storage']);
    expect(ready.stacks).toHaveLength(3);
    expect(ready.outputs['network.VpcId']).toBe(failed.outputs['network.VpcId']);
    expect((await rig.timeline()).spans.map(({ id }) => id)).not.toContain('network.Vpc');
    expect(
      (await rig.timeline(rig.name, 1)).spans.find(({ id }) => id === 'network.Vpc').state,
    ).toBe('created');
  });

  it('can be cancelled, and torn down after a failure', async ({ onTestFinished }) => {
    const rig = await startRig(portal.api, onTestFinished, { files: threeStacks() });
    await rig.launch({}, rig.name, { simulateStall: 'app.Topic' });
    await until(rig.get, (now) => statusesOf(now).app);
    await portal.api.cancelLaunch({ params: { ref: rig.name } });
    expect((await rig.until('failed')).job.status).toBe('cancelled');
    expect(order(rig, 'DeleteStack')[0]).toBe('app');

    await rig.launch({}, rig.name, { simulateFailure: 'app.Topic' });
    expect((await rig.until('failed')).job.cause).toMatchObject({
      within: 'app',
      kind: 'simulated',
    });
    await rig.tearDown();
    expect((await rig.stacksEver()).map(({ StackStatus }) => StackStatus)).toEqual(
      Array(6).fill('DELETE_COMPLETE'),
    );
  });

  it('give a receipt when one will not go, and can leave its resource behind', async ({
    onTestFinished,
  }) => {
    const rig = await startRig(portal.api, onTestFinished, { files: threeStacks() });
    const { id } = await rig.launch({ Mode: 'delete' });
    await rig.until('ready');
    const stuck = await rig.tearDown('delete_failed');
    expect(statusesOf(stuck)).toEqual({
      network: 'DELETE_COMPLETE',
      storage: 'DELETE_FAILED',
      app: 'DELETE_COMPLETE',
    });
    expect(stuck.receipt.resources[0]).toMatchObject({
      within: 'storage',
      logicalId: 'Queue',
      outcome: 'remaining',
    });
    await portal.api.deleteEnvironment({ params: { ref: id }, query: { retain: 'storage.Queue' } });
    await rig.until('deleted', id);
  });

  it('stay when one of them is deleted outside the portal', async ({ onTestFinished }) => {
    const rig = await startRig(portal.api, onTestFinished, { files: threeStacks() });
    await rig.launch();
    const { stacks } = await rig.until('ready');
    const StackName = stacks.find(({ key }) => key === 'app').stackId;
    await rig.aws.deleteStack({ StackName });
    await until(
      () => rig.aws.describeStacks({ StackName }),
      ({ Stacks }) => Stacks[0].StackStatus === 'DELETE_COMPLETE',
    );
    await sweepNow(portal, rig.name);
    const { job } = await rig.reaches('delete_failed', rig.name);
    expect(job.cause.reason).toBe(
      'Deleted outside the portal: app. Still there: network, storage.',
    );
    expect(rig.proxy.callsTo('DeleteStack')).toEqual([]);
    await rig.tearDown();
  });

  it('sleep and wake as one', async ({ onTestFinished }) => {
    const files = {
      'blueprint.yaml': 'stacks: { data: { template: data.yaml }, web: { template: web.yaml } }',
      'data.yaml': `Resources:${DATABASE}`,
      'web.yaml': SERVER,
    };
    const rig = await startRig(portal.api, onTestFinished, { files });
    const params = { ref: (await rig.launch()).id };
    await rig.until('ready');
    await portal.api.sleep({ params });
    await rig.until('asleep');
    expect((await portal.api.listHosts({ params })).items).toMatchObject([
      { name: 'web.Server', state: 'stopped', address: null },
    ]);
    await portal.api.wake({ params });
    await rig.until('ready');
    const moves = rig.proxy.calls
      .map(({ action }) => action)
      .filter((action) => /^(Stop|Start)/.test(action));
    expect(moves).toEqual(['StopInstances', 'StopDBInstance', 'StartDBInstance', 'StartInstances']);
  });
});

it('a key pair is made for any key-pair input, and only its owner gets the private half', async ({
  onTestFinished,
}) => {
  const template = `Parameters: { Key: { Type: AWS::EC2::KeyPair::KeyName } }${SERVER.replace('ImageId', 'KeyName: !Ref Key, ImageId')}`;
  const rig = await startRig(portal.api, onTestFinished, { template });
  const owner = await portal.developer('key-owner');
  const body = { blueprint: rig.name, target: rig.name, inputs: { Key: 'stacklease:new' } };
  const { id } = await owner.api.putEnvironment({ params: { ref: 'keyed' }, body });
  const { outputs, stacks } = await rig.until('ready', id);
  expect(Object.keys(outputs)).toEqual(['Url', 'Host']);
  expect(stacks.map(({ key }) => key)).toEqual([null, 'key-pair']);
  expect(rig.proxy.callsTo('CreateStack')[1].params.TemplateBody).toBe(template);
  expect((await rig.timeline(id)).criticalPath).toEqual(['key-pair.KeyPair', 'Server']);

  const request = { params: { ref: id }, body: { name: 'ssh-key' } };
  expect((await owner.api.listHosts(request)).items).toMatchObject([
    { name: 'Server', hasOwnKey: true, user: 'ec2-user' },
  ]);
  expect((await owner.api.revealSecret(request)).value).toContain('PRIVATE KEY');
  await expect(portal.api.revealSecret(request)).rejects.toThrow(/Only its owner/);
  expect((await owner.api.putEnvironment({ params: { ref: 'keyed' }, body })).job.number).toBe(1);
  await rig.tearDown('deleted', id);
  expect(rig.proxy.callsTo('DeleteStack').map(({ params }) => params.StackName)).toEqual(
    stacks.map(({ stackId }) => stackId),
  );
});
