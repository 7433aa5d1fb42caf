import { expect, it } from 'vitest';
import { sweepNow } from '../support/clock';
import { awsError, rewrite } from '../support/fault-proxy';
import { noticesOf, startReadyRig } from '../support/rig';
import { sharedPortal } from '../support/shared-portal';
import { EXPORTER, IMPORTER, queueTemplate } from '../support/templates';
import { until } from '../support/until';

const portal = sharedPortal();

const settled = (rig) =>
  until(rig.stacksEver, (all) =>
    all.every(({ StackStatus }) => !StackStatus.endsWith('_IN_PROGRESS')),
  );
const straysOn = async (rig) =>
  (await portal.api.reconcile()).strays.filter(({ target }) => target === rig.name);

it('notices by itself a stack that was deleted outside the portal, and writes its receipt', async ({
  onTestFinished,
}) => {
  const { rig, ready, id } = await startReadyRig(portal.api, onTestFinished);
  await rig.aws.deleteStack({ StackName: ready.stacks[0].stackId });
  await settled(rig);
  await sweepNow(portal, rig.name);
  expect(await rig.reaches('deleted', id)).toMatchObject({
    job: { trigger: 'outside' },
    receipt: { resources: [{ outcome: 'deleted', verified: true }] },
  });
  expect(rig.proxy.callsTo('DeleteStack')).toEqual([]);
  expect((await noticesOf(portal.api, id, 'deleted'))[0].text).toContain('outside the portal');
});

it('names the cause of a deletion that failed outside the portal', async ({ onTestFinished }) => {
  const { rig, ready, id } = await startReadyRig(portal.api, onTestFinished, {
    template: queueTemplate({ fail: 'delete' }),
  });
  await rig.aws.deleteStack({ StackName: ready.stacks[0].stackId });
  await settled(rig);
  await portal.api.reconcile();
  expect((await rig.until('delete_failed', id)).job.cause.logicalId).toBe('Queue');

  await rig.aws.deleteStack({ StackName: ready.stacks[0].stackId, RetainResources: ['Queue'] });
  await settled(rig);
  await portal.api.reconcile();
  expect((await rig.until('deleted', id)).receipt.resources).toMatchObject([
    { outcome: 'retained' },
  ]);
});

it('finds an import that the launch could not tell, before its exporter expires', async ({
  onTestFinished,
}) => {
  const { rig, params } = await startReadyRig(
    portal.api,
    onTestFinished,
    { template: EXPORTER },
    { ttl: '4m' },
  );
  const mend = rig.proxy.spoil('ListExports', () => awsError('AccessDenied', 'Not allowed', 403));
  const { expiresAt } = await rig.launchAnother('child', IMPORTER);
  mend();
  expect((await rig.get()).lease.importers).toEqual([]);
  await portal.api.reconcile();
  expect((await portal.api.getEnvironment({ params })).expiresAt).toBe(expiresAt);
});

it('takes in an update, restores a protection, and concludes nothing from a failed or stale read', async ({
  onTestFinished,
}) => {
  const { rig, ready, params } = await startReadyRig(portal.api, onTestFinished);
  const StackName = ready.stacks[0].stackId;
  let mend = rig.proxy.spoil('DescribeStacks', () => awsError('AccessDenied', 'Not allowed', 403));
  expect((await portal.api.reconcile()).targets).toContainEqual(
    expect.objectContaining({ name: rig.name, error: 'Not allowed' }),
  );
  mend();
  void rig.proxy.spoilOnce(
    'DescribeStacks',
    rewrite((body) => body.replace(/<Stacks>.*<\/Stacks>/s, '<Stacks/>')),
  );
  await portal.api.reconcile();
  expect((await rig.get()).job.id).toBe(ready.job.id);

  await portal.api.putProtection({ params, body: { protected: true } });
  await rig.aws.updateTerminationProtection({ StackName, EnableTerminationProtection: false });
  const updated = rewrite((body) =>
    body.replace('CREATE_COMPLETE', 'UPDATE_COMPLETE').replace(/(<OutputValue>)[^<]*/, '$1moved'),
  );
  mend = rig.proxy.spoil('DescribeStacks', updated);
  expect((await portal.api.reconcile()).changed).toMatchObject([{ id: ready.id }]);
  mend();
  expect(await rig.get()).toMatchObject({
    status: 'ready',
    outputs: { QueueUrl: 'moved' },
    stacks: [{ status: 'UPDATE_COMPLETE' }],
  });
  await until(
    () => rig.aws.describeStacks({ StackName }),
    ({ Stacks }) => Stacks[0].EnableTerminationProtection,
  );
});

it('lists tagged stacks without an environment, and deletes only a proven late replay', async ({
  onTestFinished,
}) => {
  const { rig, ready } = await startReadyRig(portal.api, onTestFinished);
  const { name: StackName, stackId } = ready.stacks[0];
  const { Tags } = (await rig.aws.describeStacks({ StackName: stackId })).Stacks[0];
  const { ClientRequestToken } = rig.proxy.callsTo('CreateStack')[0].params;
  const create = (request) =>
    rig.aws.createStack({ StackName, Tags, TemplateBody: queueTemplate(), ...request });
  await rig.tearDown();

  await create({ StackName: 'untagged', Tags: [] });
  await create({ StackName: 'copy', ClientRequestToken });
  await create({ ClientRequestToken: 'by-hand' });
  await settled(rig);
  expect((await straysOn(rig)).map(({ name, replay }) => [name, replay])).toEqual([
    ['copy', false],
    [StackName, false],
  ]);
  expect((await portal.api.listNotifications()).items[0].title).toBe(
    `2 stacks on ${rig.name} have no environment`,
  );
  expect(rig.proxy.callsTo('DeleteStack')).toHaveLength(1);

  await rig.aws.deleteStack({ StackName });
  await settled(rig);
  await create({ ClientRequestToken });
  await settled(rig);
  await straysOn(rig);
  await settled(rig);
  expect(await straysOn(rig)).toMatchObject([{ name: 'copy' }]);
  expect((await rig.aws.describeStacks()).Stacks.map((stack) => stack.StackName).sort()).toEqual([
    'copy',
    'untagged',
  ]);
});
