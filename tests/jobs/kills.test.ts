import { describe, expect, it } from 'vitest';
import { followEnvironment } from '@/lib/client/streams';
import { crashAndResume } from '../support/clock';
import { IS_SECOND_DATABASE } from '../support/database';
import { loseTheAnswer } from '../support/fault-proxy';
import { startRig } from '../support/rig';
import { sharedPortal } from '../support/shared-portal';
import { queueTemplate } from '../support/templates';
import { until, untilStatus } from '../support/until';

const portal = sharedPortal();
/** The first test covers how the embedded database resumes, which is all that differs. */
const onOneDatabase = IS_SECOND_DATABASE ? () => {} : it;

/** Holds the next such call until the portal is killed. The call reaches AWS or not, as told. */
function stall(rig, action, { reachesAws }) {
  return new Promise((resolve) => {
    void rig.proxy.spoilOnce(action, async (call, forward) => {
      if (reachesAws) await forward();
      resolve(call);
      return new Promise(() => {});
    });
  });
}

describe('a kill', () => {
  it('at any point of a launch or a teardown loses nothing and doubles nothing', async ({
    onTestFinished,
  }) => {
    const moments = ['CreateStack', 'DescribeStackEvents', 'DescribeStacks', 'DeleteStack'].flatMap(
      (action) => [true, false].map((reachesAws) => ({ action, reachesAws })),
    );
    const cases = [];
    for (const moment of moments) {
      const rig = await startRig(portal.api, onTestFinished);
      const tearsDown = moment.action === 'DeleteStack';
      if (tearsDown) await rig.launch().then(() => rig.until('ready'));
      cases.push({ ...moment, rig, tearsDown });
    }
    const ids = await Promise.all(
      cases.map(async ({ rig, action, reachesAws, tearsDown }) => {
        const stalled = stall(rig, action, { reachesAws });
        const { id } = await (tearsDown
          ? portal.api.deleteEnvironment({ params: { ref: rig.name } })
          : rig.launch());
        await stalled;
        return id;
      }),
    );
    const nested = await startRig(portal.api, onTestFinished);
    const files = {
      'template.yaml':
        'Resources: { Inner: { Type: AWS::CloudFormation::Stack, Properties: { TemplateURL: queue.json } } }',
      'queue.json': queueTemplate(),
    };
    await portal.api.putBlueprint({ params: { slug: nested.name }, body: { files } });
    const UPLOAD = 'PUT .*\\.template.*';
    // The child's upload goes through, and the root's is cut short.
    const secondUpload = new Promise((resolve) => {
      void nested.proxy.spoilOnce(UPLOAD, (_call, forward) => {
        resolve(stall(nested, UPLOAD, { reachesAws: true }));
        return forward();
      });
    });
    await nested.launch();
    await secondUpload;
    // This one test waits for the dead process's claims to run out by themselves.
    await portal.kill();
    await portal.restart();

    await nested.until('ready');
    const uploads = nested.proxy.calls
      .map(({ action }) => action)
      .filter((action) => action.includes('.template'));
    expect(uploads).toEqual([expect.any(String), uploads[1], uploads[1]]);
    expect(await nested.stacksEver()).toHaveLength(2);

    for (const [index, { rig, tearsDown }] of cases.entries()) {
      const { stacks } = await rig.until(tearsDown ? 'deleted' : 'ready', ids[index]);
      expect(await rig.stacksEver()).toMatchObject([
        { StackId: stacks[0].stackId, StackStatus: stacks[0].status },
      ]);
      expect(
        new Set(rig.proxy.callsTo('CreateStack').map(({ params }) => params.ClientRequestToken))
          .size,
      ).toBe(1);
      const { StackEvents } = await rig.aws.describeStackEvents({ StackName: stacks[0].stackId });
      expect((await rig.events(ids[index])).filter(({ status }) => status !== 'NOTE')).toHaveLength(
        StackEvents.length,
      );
    }
  });

  onOneDatabase(
    'never leads to a stranger’s stack of the same name being adopted or deleted',
    async ({ onTestFinished }) => {
      const rig = await startRig(portal.api, onTestFinished);
      const stalled = stall(rig, 'CreateStack', { reachesAws: false });
      const { id } = await rig.launch();
      const { StackName } = (await stalled).params;
      const Tags = [
        { Key: 'stacklease:environment', Value: id },
        { Key: 'stacklease:installation', Value: 'another' },
      ];
      await crashAndResume(portal, () =>
        rig.aws.createStack({ StackName, TemplateBody: queueTemplate(), Tags }),
      );

      const failed = await rig.until('failed');
      expect(failed.job.cause.reason).toContain('left alone');
      expect(failed.stacks[0].stackId).toBeNull();

      await rig.launch();
      await rig.until('ready');
      await rig.tearDown();
      expect((await rig.aws.describeStacks()).Stacks).toMatchObject([
        { StackName, StackStatus: 'CREATE_COMPLETE' },
      ]);
    },
  );

  onOneDatabase(
    'leaves a watcher to reconnect and reach the true result, with no gap or repeat',
    async () => {
      const files = { 'template.json': queueTemplate({ seconds: 4 }) };
      await portal.api.putBlueprint({ params: { slug: 'slow' }, body: { files } });
      const { id } = await portal.api.putEnvironment({
        params: { ref: 'watched' },
        body: { blueprint: 'slow' },
      });
      const eventIds = [];
      const watching = new AbortController();
      const watched = followEnvironment(portal.api, {
        id,
        signal: watching.signal,
        onEvent: (event) => eventIds.push(event.id),
        onEnvironment: ({ status }) => status !== 'launching' && watching.abort(),
      });
      await until(() => eventIds.length > 0);
      await crashAndResume(portal);
      await watched;

      const { lastEventId } = await untilStatus(portal.api, id, 'ready');
      expect(eventIds).toEqual(Array.from({ length: lastEventId }, (_, index) => index + 1));
    },
  );
});

onOneDatabase(
  'adopts its own stack when the answer to CreateStack is lost',
  async ({ onTestFinished }) => {
    const rig = await startRig(portal.api, onTestFinished);
    void rig.proxy.spoilOnce('CreateStack', loseTheAnswer);
    await rig.launch();
    await rig.until('ready');
    expect(rig.proxy.callsTo('CreateStack')).toHaveLength(1);
  },
);
