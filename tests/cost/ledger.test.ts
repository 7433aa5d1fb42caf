import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { createDb, createPool } from '@/lib/server/db/client';
import { committedSpend } from '@/lib/server/services/cost/committed';
import { commandLine } from '../cli/run';
import { signedIn } from '../support/people';
import { problemOf, sharedPortal } from '../support/shared-portal';
import { until, untilStatus } from '../support/until';
import { readyPreview, untilSettled } from '../support/updating';
import { ASLEEP, AWAKE, databaseUrlOf, LARGE, PRICED_FILES } from './support';

const portal = sharedPortal({ env: { STACKLEASE_SIMULATOR_SPEED: '1000' } });
const { succeed, run } = commandLine(() => ({
  STACKLEASE_URL: portal.url,
  STACKLEASE_TOKEN: portal.token,
}));
let pool, db, ada, bob;

beforeAll(async () => {
  pool = createPool(databaseUrlOf(portal), () => {});
  db = createDb(pool);
  [ada, bob] = await Promise.all(['ada', 'bob'].map((name) => signedIn(portal, name)));
  await portal.api.putBlueprint({ params: { slug: 'priced' }, body: { files: PRICED_FILES } });
  for (const name of ['data', 'web'])
    await portal.api.putTeam({ params: { name }, body: { members: [ada.email] } });
});
afterAll(() => pool.end());

const put = (ref, body = {}) =>
  ada.api.putEnvironment({ params: { ref }, body: { blueprint: 'priced', ...body } });
const spansOf = (environmentId) =>
  db.span.findMany({ where: { environmentId }, orderBy: [{ startsAt: 'asc' }, { id: 'asc' }] });
const ratesOf = async (id) => (await spansOf(id)).map(({ hourly }) => hourly);
const report = (query, api = portal.api) => api.getSpend({ query: { month: '2025-03', ...query } });
const amounts = ({ rows }) => Object.fromEntries(rows.map(({ label, amount }) => [label, amount]));
const near = (amount) => expect.closeTo(amount, 6);
let lived, kept;

it('estimates a launch, and names the inputs at fault', async () => {
  const text = await succeed('cost estimate priced --input Size=t3.large --ttl 10h');
  expect(text).toMatch(
    /Awake +\$0\.0962 an hour, plus usage\nAsleep +\$0\.013 an hour\nFor 10h +\$0\.96/,
  );
  expect(text).toMatch(/Queue +Requests +By usage\n\nFree: Link/);
  expect(await run('cost estimate priced --input size=huge')).toMatchObject({ code: 1 });

  const body = { inputs: { Size: 't3.' } };
  expect(await bob.api.estimateLaunch({ params: { slug: 'priced' }, body })).toMatchObject({
    ...{ hourly: ASLEEP, unpriced: 1, findings: [{ input: 'Size' }] },
  });
});

it('follows an environment through sleep, an update, a hand-over and its deletion', async () => {
  const { id } = await put('lived', { ttl: '10m', inputs: { Password: 'planted-secret' } });
  const at = { params: { ref: (lived = id) } };
  const { expiresAt } = await db.environment.findUnique({ where: { id } });
  const ahead = async (scope) =>
    (await committedSpend(db, scope, new Date(expiresAt - 1000))).ahead * 3600;
  const { id: teamId } = await db.team.findUnique({ where: { name: 'web' } });
  expect(await ahead({ teamId })).toBeCloseTo(AWAKE, 4);
  expect([await ahead({ exceptEnvironmentId: id }), await ahead({ targetIds: ['x'] })]).toEqual([
    0, 0,
  ]);

  await untilStatus(ada.api, id, 'ready');
  await ada.api.sleep(at);
  await untilStatus(ada.api, id, 'asleep');
  expect((await ada.api.getEnvironmentCost(at)).now).toMatchObject({
    hourly: ASLEEP,
    asleep: true,
  });
  await ada.api.wake(at);
  await untilStatus(ada.api, id, 'ready');

  const larger = { blueprint: 'priced', inputs: { Size: 't3.large' } };
  const preview = await ada.api.createPreview({ ...at, body: larger });
  expect((await readyPreview(ada.api, id, preview.id)).cost).toMatchObject({
    ...{ before: { hourly: AWAKE }, after: { hourly: LARGE } },
    lines: [{ resource: 'Server', before: { hourly: 0.0184 }, after: { hourly: 0.0912 } }],
  });
  await put(id, { ...larger, allowReplacement: true });
  expect(await ahead({ teamId })).toBeCloseTo(LARGE, 4);
  await untilSettled(ada.api, id);

  await ada.api.handOver({ ...at, body: { owner: bob.email } });
  expect(await ahead({ teamId })).toBe(0);
  await bob.api.deleteEnvironment(at);
  await untilStatus(bob.api, id, 'deleted');

  const spans = await spansOf(id);
  expect(spans.map(({ hourly, teamNames }) => [hourly, teamNames.length])).toEqual([
    ...[
      [AWAKE, 2],
      [ASLEEP, 2],
      [AWAKE, 2],
      [LARGE, 2],
      [LARGE, 0],
    ],
  ]);
  expect(spans.slice(1).map(({ startsAt }) => startsAt)).toEqual(
    spans.slice(0, -1).map(({ endsAt }) => endsAt),
  );
  expect(await bob.api.getEnvironmentCost(at)).toMatchObject({ now: null, remaining: null });
  const stored = await portal.sql(
    'SELECT b::text FROM "Bill" b UNION SELECT s::text FROM "Span" s',
  );
  expect(JSON.stringify(stored)).not.toContain('planted-secret');
});

it('reports a month by team, owner, blueprint and tag', async () => {
  // A day each, from noon on 28 February: awake, asleep, awake, larger, and then Bob's.
  await portal.sql(`
    UPDATE "Span" SET "startsAt" = at, "endsAt" = at + interval '24 hours' FROM (
      SELECT id, timestamptz '2025-02-27 12:00Z' + rank() OVER (ORDER BY id) * interval '24 hours' AS at
      FROM "Span") moved WHERE moved.id = "Span".id`);
  const [adas, bobs] = [36 * AWAKE + 24 * ASLEEP + 24 * LARGE, 24 * LARGE];

  const byTeam = await report({});
  expect(byTeam).toMatchObject({
    ...{ simulated: true, from: '2025-03-01', to: '2025-03-31' },
    total: { amount: near(adas + bobs), asleep: near(24 * ASLEEP), environments: 1, unpriced: 0 },
    tagKeys: ['CostCenter'],
  });
  expect(byTeam.rows.map(({ label, amount, inFull }) => [label, amount, inFull])).toEqual([
    ['No team', near(bobs), near(bobs)],
    ['data', near(adas / 2), near(adas)],
    ['web', near(adas / 2), near(adas)],
  ]);
  expect(byTeam.days[0].amount).toEqual(near(12 * AWAKE + 12 * ASLEEP));
  expect(byTeam.days[3].parts).toEqual([12, 6, 6].map((hours) => near(hours * LARGE)));
  expect(byTeam.days.reduce((sum, { amount }) => sum + amount, 0)).toEqual(near(adas + bobs));

  expect(amounts(await report({ by: 'owner' }))).toEqual({ ada: near(adas), bob: near(bobs) });
  for (const [by, name] of Object.entries({
    blueprint: 'priced',
    target: 'local',
    environment: 'lived',
  }))
    expect(amounts(await report({ by }))).toEqual({ [name]: near(adas + bobs) });
  const half = near((adas + bobs) / 2);
  expect(amounts(await report({ by: 'tag' }))).toEqual({ web: half, demo: half });
  const address = 108 * 0.005;
  expect(amounts(await report({ by: 'tag', tag: 'CostCenter' }))).toEqual({
    '=42': near(adas + bobs - address),
    'Not tagged': near(address),
  });
  expect(amounts(await report({ by: 'owner' }, bob.api))).toEqual({ bob: near(bobs) });
  expect((await report({ simulated: 'false' })).rows).toEqual([]);

  const { id: teamId } = await db.team.findUnique({ where: { name: 'web' } });
  expect((await committedSpend(db, { teamId }, new Date('2025-03-20'))).spent).toEqual(near(adas));

  expect(await succeed('cost report --month 2025-03')).toMatch(/web +\$1\.73 +\$0\.16 +\$3\.46 +1/);
  expect(await succeed('cost report --month 2025-03 --tag CostCenter --csv')).toContain(
    "2025-03-01,2025-03-31,true,tag CostCenter,'=42,'=42,5.232000,",
  );
});

it.each([
  [{ from: '2025-03-02', to: '2025-03-01' }, 'is after'],
  [{ from: '2020-01-01', to: '2025-01-01' }, 'at most 366 days'],
  [{ from: '03/01/2025' }, 'year-month-day'],
  [{ to: '2025-02-30' }, 'year-month-day'],
  [{ month: '2025-03', to: '2025-03-09' }, 'either'],
])('refuses the period %o', async (query, words) => {
  expect((await problemOf(portal.api.getSpend({ query }))).detail).toContain(words);
});

it('stops charging for a launch that was rolled back, and not for what one has left', async () => {
  const inputs = { Fail: 'create' };
  const failed = [await put('undone', { inputs }), await put('left', { inputs, rollback: false })];
  for (const { id } of failed) await untilStatus(ada.api, id, 'failed');
  expect(await ratesOf(failed[0].id)).toEqual([AWAKE, 0]);
  expect(await ratesOf(failed[1].id)).toEqual([AWAKE, 0.005]);
});

it('prices anew from a change of rates or teams, and leaves the past alone', async () => {
  kept = (await put('kept')).id;
  await untilStatus(ada.api, kept, 'ready');
  await portal.api.putRate({
    params: { region: 'us-east-1', key: 'ec2:t3.micro' },
    body: { price: 1 },
  });
  await portal.api.putTeam({ params: { name: 'data' }, body: { members: [] } });
  const spans = await until(
    () => spansOf(kept),
    (all) => all.at(-1).hourly > 1 && all.at(-1).teamNames.length === 1,
  );
  expect([spans[0].hourly, spans.at(-1).hourly]).toEqual([AWAKE, 1.013]);
  expect(await succeed(`cost show ${kept}`)).toMatch(/Now +\$1\.01 an hour/);
});

it('gives environments from before the ledger their history', async () => {
  const script = readFileSync('prisma/migrations/0009_cost/migration.sql', 'utf8');
  await portal.sql(
    `DELETE FROM "Span"; DELETE FROM "Bill"; ${script.slice(script.indexOf('WITH turns'))}`,
  );
  await until(async () => (await db.span.count({ where: { edition: null } })) === 0);
  expect(await ratesOf(lived)).toEqual([LARGE, ASLEEP, LARGE]);
  expect(await spansOf(kept)).toMatchObject([{ hourly: 1.013, unpriced: 0, endsAt: null }]);
  expect(await db.span.count({ where: { name: 'undone', endsAt: null } })).toBe(0);
});

it('keeps the history of a released environment', async () => {
  await portal.api.releaseEnvironment({ params: { ref: kept } });
  expect(await spansOf(kept)).toMatchObject([{ endsAt: expect.any(Date) }]);
  const { rows } = await portal.api.getSpend({ query: { by: 'environment', from: dayBefore() } });
  expect(rows.find(({ key }) => key === kept).amount).toBeGreaterThan(0);
});

const dayBefore = () => new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);
