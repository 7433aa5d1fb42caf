import { describe, expect, it } from 'vitest';
import { capAt } from '../support/fault-proxy';
import { startRig } from '../support/rig';
import { sharedPortal } from '../support/shared-portal';
import { queueTemplate } from '../support/templates';
import { until } from '../support/until';

const portal = sharedPortal();
const READS = 'Describe.*|List.*';

async function launchMany(rig, count) {
  await Promise.all(
    Array.from({ length: count }, (_, index) => rig.launch({}, `${rig.name}-${index}`)),
  );
  const list = () => portal.api.listEnvironments({ query: { search: rig.name } });
  const { items } = await until(
    list,
    (page) => page.items.every(({ status }) => status !== 'launching'),
    1000,
  );
  return items;
}

describe.concurrent('the API budget', () => {
  it('brings up 50 environments with reads capped at 5 a second', async ({ onTestFinished }) => {
    const template = queueTemplate({ seconds: 2 });
    const rig = await startRig(portal.api, onTestFinished, {
      template,
      target: { readsPerSecond: 5 },
    });
    const reads = capAt(rig.proxy, READS, 5);
    const environments = await launchMany(rig, 50);

    expect(environments.map(({ status }) => status)).toEqual(Array(50).fill('ready'));
    expect(await rig.stacksEver()).toHaveLength(50);
    expect(reads.throttled).toBeLessThan(reads.allowed.length / 4);
    expect(rig.proxy.callsTo('ListStacks').length).toBeGreaterThan(0);
  });

  it('backs off when the account allows less than the target says', async ({ onTestFinished }) => {
    const rig = await startRig(portal.api, onTestFinished);
    const [reads, writes] = [capAt(rig.proxy, READS, 4), capAt(rig.proxy, 'CreateStack', 1)];
    const environments = await launchMany(rig, 8);

    expect(environments.map(({ status }) => status)).toEqual(Array(8).fill('ready'));
    expect(writes.throttled).toBeGreaterThan(0);
    expect(reads.throttled).toBeLessThan(reads.allowed.length);
    expect(await rig.stacksEver()).toHaveLength(8);
    const events = await rig.events(environments[0].id);
    expect(events.filter(({ status }) => status === 'NOTE')).toEqual([]);
  });

  it('queues writes at the target’s rate without asking twice', async ({ onTestFinished }) => {
    const rig = await startRig(portal.api, onTestFinished, { target: { writesPerSecond: 0.5 } });
    const startedAt = performance.now();
    await launchMany(rig, 4);
    const creates = rig.proxy.callsTo('CreateStack');
    expect(creates).toHaveLength(4);
    expect(creates[3].at - startedAt).toBeGreaterThan(5900);
  });
});
