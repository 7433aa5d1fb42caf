import { expect, it } from 'vitest';
import { skip, startNow } from '../support/clock';
import { startRig } from '../support/rig';
import { sharedPortal } from '../support/shared-portal';
import { until } from '../support/until';

const portal = sharedPortal();
const holdOf = async () => (await portal.api.getExpiry()).hold;

it('brakes before the first of twenty that fall due at once, and tells the admins', async ({
  onTestFinished,
}) => {
  const rig = await startRig(portal.api, onTestFinished);
  const ids = [];
  for (let index = 0; index < 20; index++)
    ids.push((await rig.launch({}, `crowd-${index}`, { ttl: '4m' })).id);
  await skip(portal, ids, 240);
  expect(await until(holdOf)).toMatchObject({ reason: 'brake', needsComparison: false });
  const { items } = await portal.api.listNotifications();
  expect(items).toContainEqual(
    expect.objectContaining({ kind: 'admin', text: expect.stringContaining('Implausibly many') }),
  );
  expect(rig.proxy.callsTo('DeleteStack')).toEqual([]);

  await portal.api.putExpiry({ body: { held: false } });
  await expect
    .poll(() => portal.sql(`SELECT id FROM "Environment" WHERE cardinality("warnAt") > 0`))
    .toEqual([]);
  await skip(portal, ids, 240);
  for (const id of ids) await rig.reaches('deleted', id);
  expect(await holdOf()).toBeNull();
});

it('lets twenty that were booked for the same hour end together', async ({ onTestFinished }) => {
  const rig = await startRig(portal.api, onTestFinished);
  const ids = [];
  for (let index = 0; index < 20; index++)
    ids.push((await rig.launch({}, `class-${index}`, { readyBy: 'in 5h', ttl: '4m' })).id);
  for (const id of ids) await startNow(portal, id);
  for (const id of ids) await rig.reaches('ready', id);

  await portal.sql(`
    UPDATE "Environment" SET "leaseEndsAt" = now(), "expiresAt" = now(), "leaseDueAt" = now(), "warnAt" = '{}'
    WHERE id = ANY('{${ids}}')`);
  for (const id of ids) await rig.reaches('deleted', id);
  expect(await holdOf()).toBeNull();
});
