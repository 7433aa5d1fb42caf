import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { endpoints } from '@/lib/contracts/endpoints';
import { refusalAction } from '@/lib/domain/audit/actions';
import { ROOT } from '../support/paths';
import { accessCases } from './cases/access';
import { aheadCases } from './cases/ahead';
import { auditCases } from './cases/audit';
import { blueprintCases } from './cases/blueprints';
import { costCases } from './cases/cost';
import { environmentCases } from './cases/environments';
import { guardrailCases } from './cases/guardrails';
import { leaseCases } from './cases/leases';
import { notificationCases } from './cases/notifications';
import { operatingCases } from './cases/operating';
import { rehearsalCases } from './cases/rehearsals';
import { signInCases } from './cases/sign-in';
import { targetCases } from './cases/targets';
import { teardownCases } from './cases/teardown';
import { updateCases } from './cases/updates';
import { PEOPLE, RULES } from './matrix';
import { setScene } from './scene';

const scene = await setScene();
const { portal, cast, simulator, repository, changing, local } = scene;

/** Each finds the scene as those before it have left it. */
const AREAS = [
  blueprintCases,
  environmentCases,
  aheadCases,
  updateCases,
  leaseCases,
  notificationCases,
  teardownCases,
  targetCases,
  accessCases,
  signInCases,
  guardrailCases,
  costCases,
  auditCases,
  operatingCases,
  rehearsalCases,
].map((casesIn) => casesIn(scene));

/**
 * Every endpoint, in the order called: its rule in `matrix.ts`, a request that succeeds, and the
 * audit row that a write leaves.
 */
const CASES = Object.assign({}, ...AREAS.map((area) => area.endpoints));

/** Every page, with its rule and, where it needs one, its `id`. */
const PAGES = Object.assign({}, ...AREAS.map((area) => area.pages));

/** Pages and routes that answer without a session. */
const PUBLIC = [
  '/api/health',
  '/api/v1/[...unknown]',
  '/api/v1/openapi.json',
  '/schemas/blueprint.json',
  ...AREAS.flatMap((area) => area.open),
];

/** Gives the refusal, or else the answer. */
async function call(api, name, request) {
  const calling = new AbortController();
  try {
    return { status: 200, answer: await api[name]({ ...request, signal: calling.signal }) };
  } catch (error) {
    if (!error.problem) throw error;
    return error.problem;
  } finally {
    calling.abort();
  }
}

/** A write can be made only once. Others repeat it on a deleted environment that is shared alike. */
function repeated(name, request) {
  if (CASES[name].again) return CASES[name].again();
  const isOnEnvironment = request?.params?.ref?.startsWith('env_');
  return isOnEnvironment
    ? { ...request, params: { ...request.params, ref: scene.spent } }
    : request;
}

const auditLog = async (query) => (await portal.api.listAudit({ query })).items;

const personOf = (who) => (who === 'readToken' ? 'admin' : who);

describe('lists', () => {
  it.for(PEOPLE)('show the %s only what that one may open', async (who) => {
    const { api } = cast[who];
    const [sees, manages] = ['view', 'manage'].map((rule) => RULES[rule][who] === 200);
    const counts = {
      environments: (await api.listEnvironments()).items.length,
      found: (await api.listEnvironments({ query: { search: 'serv' } })).items.length,
      jobs: (await api.listJobs()).items.length,
      onTarget: (await api.getTarget(local)).environmentCount,
      leftovers: Math.sign((await api.listLeftovers()).items.length),
      toCleanUp: (await api.previewCleanUp({ query: { action: 'sleep' } })).items.length,
    };
    expect(counts).toEqual({
      ...(sees
        ? { environments: 6, found: 1, jobs: 8, onTarget: 6 }
        : { environments: 0, found: 0, jobs: 0, onTarget: 0 }),
      ...(manages ? { leftovers: 1, toCleanUp: 6 } : { leftovers: 0, toCleanUp: 0 }),
    });
  });

  it('hide how a target connects, and the notices of others', async () => {
    expect(await cast.curator.api.getTarget(local)).not.toHaveProperty('roleArn');
    expect((await cast.outsider.api.listNotifications()).items).toEqual([]);
  });
});

describe('every page', () => {
  beforeAll(async () => {
    const shown = { params: { name: 'shown' } };
    await portal.api.putTarget({
      ...shown,
      body: { region: 'eu-west-2', endpoint: simulator.url },
    });
    await portal.api.putSource({
      ...shown,
      body: { url: repository, folder: 'none', interval: null },
    });
  });

  it('has a case here, as does each route outside the table of endpoints', () => {
    const declared = Object.values(endpoints).map(
      ({ path }) => `/api/v1${path.replace(/\{(\w+)\}/g, '[$1]')}`,
    );
    const served = readdirSync(join(ROOT, 'app'), { recursive: true, encoding: 'utf8' })
      .filter((file) => /(^|\/)(page|route)\.[jt]sx?$/.test(file))
      .map((file) => `/${dirname(file)}`.replace(/\/\([^/]+\)/g, '') || '/')
      .filter((path) => !declared.includes(path));
    expect(served.sort()).toEqual([...Object.keys(PAGES), ...PUBLIC].sort());
  });

  it.for(Object.keys(PAGES))('%s opens only for those of its rule', async (page) => {
    const { rule = PAGES[page], id } = PAGES[page];
    const path = page
      .replace('[id]', id?.())
      .replace('[ref]', changing.params.ref)
      .replace('[slug]', 'queue')
      .replace('[name]', 'shown');
    const nobody = await fetch(portal.url + path, { redirect: 'manual' });
    expect(nobody.headers.get('location')).toBe('/sign-in');
    for (const who of PEOPLE) {
      const response = await cast[who].open(path);
      await response.text();
      expect(response.status, who).toBe(RULES[rule][who] === 200 ? 200 : 404);
    }
    const refused = PEOPLE.findLast((who) => RULES[rule][who] !== 200);
    if (!refused) return;
    const entries = await auditLog({ actor: cast[refused].id, action: 'refused.page' });
    expect(entries.map(({ details }) => details.page)).toContain(path);
  });
});

describe('every endpoint', () => {
  it('has a case here', () => {
    expect(Object.keys(CASES).sort()).toEqual(Object.keys(endpoints).sort());
  });

  it('is served at its path, and nothing else is', () => {
    const folder = join(ROOT, 'app/api/v1');
    const served = readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter(
        (file) => file.endsWith('route.ts') && !/^(openapi\.json|\[\.\.\.unknown\])/.test(file),
      )
      .flatMap((file) => {
        const exported = readFileSync(join(folder, file), 'utf8').matchAll(
          /export \w+ (\w+)(?: = route\(\s*endpoints\.(\w+))?/g,
        );
        const path = dirname(file).replace(/\[(\w+)\]/g, '{$1}');
        return Array.from(exported, ([, method, name]) => `${name} ${method} /${path}`);
      });
    const declared = Object.entries(endpoints).map(
      ([name, { method, path }]) => `${name} ${method} ${path}`,
    );
    expect(served.sort()).toEqual(declared.sort());
  });

  it.for(Object.keys(CASES))('%s authorizes, and audits if it writes', async (name) => {
    const { rule, request: given, audit, after, by } = CASES[name];
    const readsOnly = endpoints[name].readsOnly ?? CASES[name].readsOnly;
    const request = typeof given === 'function' ? await given() : given;
    const isGet = endpoints[name].method === 'GET';
    const [latest] = await auditLog({ limit: 1 });
    const audited = async (outcome = 'done') =>
      (await auditLog({ outcome, since: latest.at })).filter(
        ({ id, via }) => id > latest.id && via !== 'system',
      );

    const expected = { nobody: 401, stranger: 401, ...RULES[rule], readToken: isGet ? 200 : 403 };
    const [allowed, refused] = [true, false].map((is) =>
      Object.keys(expected).filter((who) => (expected[who] === 200) === is),
    );
    const turns = isGet || readsOnly ? [...refused, ...allowed] : refused;
    const statuses = await Promise.all(
      turns.map(async (who) => [who, (await call(cast[who].api, name, request)).status]),
    );
    expect(statuses).toEqual(turns.map((who) => [who, expected[who]]));
    const refusals = (await audited('refused')).map(
      ({ actor, action, details }) => `${actor.name} ${action} ${details.status}`,
    );
    expect(refusals.sort()).toEqual(
      refused
        .filter((who) => expected[who] !== 401)
        .map((who) => `${personOf(who)} ${refusalAction(name)} ${expected[who]}`)
        .sort(),
    );
    // A read leaves no row, unless it is one that security would ask about.
    const readers = (isGet || readsOnly) && audit ? allowed : [];
    expect((await audited()).map(({ action }) => action)).toEqual(readers.map(() => audit));
    if (isGet || readsOnly) return;

    // Whoever has the fewest rights makes the change, unless only `by` has something to change.
    const first = by ?? allowed[0];
    const { answer, ...outcome } = await call(cast[first].api, name, request);
    expect(outcome, first).toEqual({ status: 200 });
    expect((await audited()).find(({ action }) => action === audit)).toMatchObject({
      actor: { name: first },
      via: 'session',
    });
    await after?.(answer);
    for (const who of allowed.filter((each) => each !== first)) {
      const { status, detail = '' } = await call(
        cast[who].api,
        name,
        await repeated(name, request),
      );
      // Past the check of who asks, it may well find nothing left to do.
      const isPastCheck =
        [200, 409, 422].includes(status) || /has no (preview|secret)|no draft/.test(detail);
      expect(isPastCheck, `${who} got ${status}: ${detail}`).toBe(true);
    }
  });
});
