import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { endpoints } from '@/lib/contracts/endpoints';
import { startSimulator } from '@/lib/simulator';
import { ROOT } from '../support/paths';
import { sharedPortal } from '../support/shared-portal';
import { startReceiver } from '../support/receivers';
import { LEAVER, queueTemplate, SERVER } from '../support/templates';
import { until, untilStatus } from '../support/until';
import { CHANGEABLE, readyPreview, untilSettled } from '../support/updating';
import { auditCases } from './cases/audit';
import { costCases } from './cases/cost';
import { guardrailCases } from './cases/guardrails';
import { signInCases } from './cases/sign-in';
import { castOf, CREW, PEOPLE, RULES, shareWithCast } from './matrix';

const portal = sharedPortal({ env: { STACKLEASE_SIMULATOR_SPEED: '1000' } });
const receiver = await startReceiver();
afterAll(receiver.close);
const simulator = await startSimulator();
afterAll(() => simulator.close());

const files = { 'template.json': queueTemplate() };
const environment = { params: { ref: '' } };
const login = { params: { ref: '' } };
const queue = { params: { slug: 'queue' } };
const repository = mkdtempSync(join(tmpdir(), 'stacklease-source-'));
afterAll(() => rmSync(repository, { recursive: true }));
const source = { params: { name: 'team' } };
const target = { params: { name: 'extra' } };
const robot = { params: { name: 'robot' } };
const person = { params: { email: 'new@example.com' } };
const server = { params: { ref: '' } };
const probed = { params: { ref: '' } };
const channel = { params: { name: 'hook' } };
const changing = { params: { ref: '' } };
const local = { params: { name: 'local' } };
const team = { params: { name: 'extra' } };
const member = { params: { name: 'extra', who: 'robot' } };
const network = { tagKey: 'network', tagValue: 'default' };
const cast = castOf(portal);
let spent, token, hanging, leftover, preview, releasedStack;

const update = (inputs) => ({ ...changing, body: { blueprint: 'changing', inputs } });
const atRest =
  (rest = {}) =>
  async () => {
    await untilSettled(portal.api, changing.params.ref);
    return { ...changing, ...rest };
  };
const ofPreview = async () => {
  preview ??= await readyPreview(
    portal.api,
    changing.params.ref,
    (await portal.api.createPreview(update({ Mode: 'stick', Delay: 7 }))).id,
  );
  return {
    params: { ...changing.params, id: preview.id },
    body: { fingerprint: preview.fingerprint },
  };
};
const adopted = (rest) => async () => ({
  params: { ref: (await untilSettled(cast.owner.api, 'adopted')).id },
  ...rest,
});

const serverWhen =
  (status, rest = {}) =>
  async () => {
    await untilStatus(portal.api, server.params.ref, status);
    return { ...server, ...rest };
  };

const draftRevision = async () => ({ revision: (await portal.api.getDraft(queue)).revision });

const scene = { portal, cast, simulator, queue, server, local };
const AREAS = [signInCases, guardrailCases, costCases, auditCases].map((casesIn) => casesIn(scene));

/**
 * Every endpoint, in the order called: its rule in `matrix.ts`, a request that succeeds, and the
 * audit row that a write leaves.
 */
const CASES = {
  validate: { rule: 'anyone', request: { body: { files } }, readsOnly: true },
  listBlueprints: { rule: 'anyone' },
  getBlueprint: { rule: 'anyone', request: queue },
  putBlueprint: {
    rule: 'curator',
    request: { params: { slug: 'new' }, body: { files } },
    audit: 'blueprint.publish',
  },
  putDraft: {
    rule: 'curator',
    request: { ...queue, body: { files: { ...files, 'README.md': 'A queue.' } } },
    audit: 'draft.start',
  },
  listDrafts: { rule: 'curator' },
  getDraft: { rule: 'curator', request: queue },
  releaseDraft: {
    rule: 'curator',
    request: async () => ({ ...queue, body: { ...(await draftRevision()), publish: false } }),
    audit: 'blueprint.save',
  },
  deleteDraft: {
    rule: 'curator',
    request: async () => ({ ...queue, query: await draftRevision() }),
    audit: 'draft.discard',
  },
  listVersions: { rule: 'anyone', request: queue },
  getVersion: { rule: 'curator', request: { params: { slug: 'queue', version: 1 } } },
  diffVersions: { rule: 'curator', request: { ...queue, query: { from: 1, to: 2 } } },
  putCurrentVersion: {
    rule: 'curator',
    request: { ...queue, body: { version: 2 } },
    audit: 'blueprint.publish',
  },
  putBlueprintStatus: {
    rule: 'curator',
    request: { ...queue, body: { status: 'deprecated' } },
    audit: 'blueprint.deprecate',
  },
  putSource: {
    rule: 'admin',
    request: { ...source, body: { url: repository, interval: null } },
    audit: 'source.add',
  },
  listSources: { rule: 'admin' },
  getSource: { rule: 'admin', request: source },
  syncSource: { rule: 'admin', request: source, audit: 'source.sync' },
  adoptBlueprint: {
    rule: 'admin',
    request: { params: { name: 'team', slug: 'new' } },
    audit: 'source.adopt',
  },
  deleteSource: { rule: 'admin', request: source, audit: 'source.remove' },
  listChoices: {
    rule: 'developer',
    request: { params: { slug: 'login' }, body: { input: 'Vpc' } },
    readsOnly: true,
  },
  listSecrets: { rule: 'view', request: login },
  revealSecret: {
    rule: 'reveal',
    request: { ...login, body: { name: 'Password' } },
    audit: 'environment.reveal',
  },
  listEnvironments: { rule: 'anyone' },
  streamEnvironments: { rule: 'anyone' },
  getEnvironment: { rule: 'view', request: environment },
  listEvents: { rule: 'view', request: environment },
  streamEnvironment: { rule: 'view', request: environment },
  putEnvironment: {
    rule: 'developer',
    request: { params: { ref: 'fresh' }, body: { blueprint: 'queue' } },
    audit: 'environment.launch',
  },
  getTimeline: { rule: 'view', request: environment },
  getSpan: { rule: 'view', request: () => ({ params: { ...environment.params, id: 'Queue' } }) },
  downloadEvents: { rule: 'view', request: environment },
  listTemplates: { rule: 'view', request: environment },
  downloadOutputs: { rule: 'view', request: environment },
  listHosts: { rule: 'view', request: server },
  downloadInventory: { rule: 'view', request: server },
  listSteps: { rule: 'view', request: probed },
  getStepOutput: { rule: 'view', request: () => ({ params: { ...probed.params, id: 'probe-1' } }) },
  rerunStep: { rule: 'manage', request: probed, audit: 'environment.rerun' },
  createPreview: {
    rule: 'manage',
    request: () => update({ Delay: 1 }),
    audit: 'environment.preview',
  },
  getPreview: { rule: 'view', request: ofPreview },
  discardPreview: {
    rule: 'manage',
    request: ofPreview,
    audit: 'environment.discard_preview',
    after: () => (preview = undefined),
  },
  applyPreview: { rule: 'manage', request: ofPreview, audit: 'environment.update' },
  continueRollback: {
    rule: 'manage',
    request: atRest({ body: { skip: ['Queue'] } }),
    audit: 'environment.continue_rollback',
  },
  checkDrift: { rule: 'manage', request: changing, audit: 'environment.check_drift' },
  getDrift: { rule: 'view', request: changing },
  rebuild: { rule: 'manage', request: atRest(), audit: 'environment.rebuild' },
  releaseEnvironment: {
    rule: 'adminOnEnvironment',
    request: atRest(),
    audit: 'environment.release',
    after: ({ stacks }) => ([releasedStack] = stacks),
  },
  listStacks: { rule: 'admin', request: local },
  adoptStack: {
    rule: 'admin',
    request: () => ({
      ...local,
      body: { stack: releasedStack.name, name: 'adopted', owner: cast.owner.email },
    }),
    audit: 'environment.adopt',
    after: ({ id }) => shareWithCast(cast, id),
  },
  draftFromEnvironment: {
    rule: 'adminOnEnvironment',
    request: adopted({ body: { slug: 'of-stack' } }),
    audit: 'draft.start',
  },
  startScan: {
    rule: 'admin',
    request: local,
    audit: 'target.scan',
    after: () =>
      until(
        () => portal.api.getScan(local),
        ({ status }) => status === 'complete',
      ),
  },
  getScan: { rule: 'admin', request: local },
  listScannedResources: { rule: 'admin', request: { ...local, query: network } },
  generateDraft: {
    rule: 'admin',
    request: { ...local, body: { slug: 'of-scan', ...network } },
    audit: 'draft.start',
  },
  listActions: { rule: 'view', request: server },
  runAction: {
    rule: 'manage',
    request: { ...server, body: { action: 'reboot', instances: ['Server'] } },
    audit: 'environment.action',
  },
  listJobs: { rule: 'anyone' },
  listForecasts: { rule: 'anyone' },
  forecastLaunch: { rule: 'anyone', request: { ...queue, body: {} }, readsOnly: true },
  getInsights: { rule: 'admin', request: queue },
  cancelLaunch: {
    rule: 'manage',
    request: () => ({ params: { ref: hanging } }),
    audit: 'environment.cancel',
  },
  putLease: {
    rule: 'manage',
    request: { ...server, body: { ttl: '2h' } },
    audit: 'environment.lease',
  },
  putProtection: {
    rule: 'adminOnEnvironment',
    request: serverWhen('ready', { body: { protected: true } }),
    audit: 'environment.protect',
  },
  putSchedule: {
    rule: 'manage',
    request: { ...server, body: { days: 'daily', wakeAt: '9am', awakeFor: '12h' } },
    audit: 'environment.schedule',
  },
  removeSchedule: { rule: 'manage', request: server, audit: 'environment.unschedule' },
  sleep: { rule: 'manage', request: server, audit: 'environment.sleep' },
  wake: { rule: 'manage', request: serverWhen('asleep'), audit: 'environment.wake' },
  previewCleanUp: { rule: 'anyone', request: { query: { action: 'sleep' } } },
  cleanUp: {
    rule: 'manageMany',
    request: () => ({ body: { action: 'extend', ttl: '3h', environments: [server.params.ref] } }),
    again: () => ({ body: { action: 'extend', ttl: '3h', environments: [spent] } }),
    audit: 'environment.lease',
  },
  getExpiry: { rule: 'anyone' },
  putExpiry: { rule: 'admin', request: { body: { held: true } }, audit: 'expiry.hold' },
  getReconciliation: { rule: 'admin' },
  reconcile: { rule: 'admin', audit: 'installation.reconcile' },
  listLeftovers: { rule: 'anyone' },
  checkLeftover: { rule: 'leftover', request: () => ({ params: leftover }), readsOnly: true },
  dismissLeftover: {
    rule: 'leftover',
    request: () => ({ params: leftover }),
    audit: 'leftover.dismiss',
  },
  removeLeftover: {
    rule: 'leftover',
    request: () => ({ params: leftover, body: { confirm: leftover.physicalId } }),
    audit: 'leftover.delete',
  },
  listNotifications: { rule: 'anyone' },
  markRead: { rule: 'anyone', request: { body: {} }, audit: 'inbox.read', by: 'owner' },
  getPreferences: { rule: 'anyone' },
  putPreferences: {
    rule: 'anyone',
    request: { body: { timeZone: 'UTC' } },
    audit: 'preferences.change',
  },
  putChannel: {
    rule: 'admin',
    request: { ...channel, body: { kind: 'webhook', url: receiver.url } },
    audit: 'channel.add',
  },
  listChannels: { rule: 'admin' },
  testChannel: { rule: 'admin', request: channel, audit: 'channel.test' },
  removeChannel: { rule: 'admin', request: channel, audit: 'channel.remove' },
  previewTeardown: { rule: 'view', request: environment },
  deleteEnvironment: { rule: 'manage', request: environment, audit: 'environment.tear_down' },
  putTarget: {
    rule: 'admin',
    request: { ...target, body: { region: 'eu-west-1', endpoint: simulator.url } },
    audit: 'target.add',
  },
  listTargets: { rule: 'anyone' },
  getTarget: { rule: 'anyone', request: target },
  testConnection: { rule: 'admin', request: target },
  generateOnboarding: {
    rule: 'admin',
    readsOnly: true,
    request: {
      body: {
        accountId: '210987654321',
        region: 'eu-west-1',
        trust: 'arn:aws:iam::111122223333:root',
      },
    },
  },
  createTemplateBucket: { rule: 'admin', request: target, audit: 'target.create_bucket' },
  deleteTarget: { rule: 'admin', request: target, audit: 'target.remove' },
  listAwsProfiles: { rule: 'admin' },
  getMe: { rule: 'anyone' },
  createOwnSignInLink: { rule: 'anyone', audit: 'sign_in_link.create' },
  listPrincipals: { rule: 'admin' },
  putPerson: {
    rule: 'admin',
    request: { ...person, body: { role: 'admin' } },
    audit: 'person.add',
  },
  createSignInLink: { rule: 'admin', request: person, audit: 'sign_in_link.create' },
  putServiceAccount: {
    rule: 'admin',
    request: { ...robot, body: { role: 'admin' } },
    audit: 'service_account.add',
  },
  createToken: { rule: 'admin', request: robot, audit: 'token.create' },
  revokeTokens: { rule: 'admin', request: robot, audit: 'token.revoke' },
  issueToken: { rule: 'anyone', request: { body: { name: 'laptop' } }, audit: 'token.create' },
  listTokens: { rule: 'anyone' },
  revokeToken: {
    rule: 'ownToken',
    request: () => ({ params: token }),
    audit: 'token.revoke',
    again: async () => ({ params: await cast.owner.api.issueToken({ body: { name: 'second' } }) }),
  },
  putTeam: { rule: 'admin', request: { ...team, body: {} }, audit: 'team.add' },
  listTeams: { rule: 'anyone' },
  addMember: { rule: 'admin', request: member, audit: 'team.change' },
  removeMember: { rule: 'admin', request: member, audit: 'team.change' },
  removeTeam: { rule: 'admin', request: team, audit: 'team.remove' },
  limitBlueprint: {
    rule: 'curator',
    request: { ...queue, body: { teams: [CREW] } },
    audit: 'blueprint.limit',
  },
  limitTarget: {
    rule: 'admin',
    request: { ...local, body: { teams: [CREW] } },
    audit: 'target.limit',
  },
  listShares: { rule: 'view', request: login },
  putShare: {
    rule: 'own',
    request: () => ({ params: { ...login.params, who: 'robot' }, body: { level: 'view' } }),
    audit: 'environment.share',
  },
  removeShare: {
    rule: 'own',
    request: () => ({ params: { ...login.params, who: 'robot' } }),
    audit: 'environment.unshare',
  },
  handOver: {
    rule: 'own',
    request: { ...login, body: { owner: 'robot' } },
    audit: 'environment.hand_over',
  },
  removePerson: { rule: 'admin', request: person, audit: 'person.remove' },
  listAudit: { rule: 'admin' },
  ...Object.assign({}, ...AREAS.map((area) => area.endpoints)),
};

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
  return isOnEnvironment ? { ...request, params: { ...request.params, ref: spent } } : request;
}

const auditLog = async () => (await portal.api.listAudit()).items;

const LOGIN_TEMPLATE = `
Parameters:
  Password: { Type: String, NoEcho: true }
  Vpc: { Type: AWS::EC2::VPC::Id, Default: vpc-0123456789abcdef0 }
Resources:
  Queue: { Type: AWS::SQS::Queue }
`;

async function launchShared(slug, files, more = {}) {
  await portal.api.putBlueprint({ params: { slug }, body: { files } });
  const { id } = await cast.owner.api.putEnvironment({
    params: { ref: slug },
    body: { blueprint: slug, ...more },
  });
  await shareWithCast(cast, id);
  return id;
}

async function launchUntil(status, ...launch) {
  return (await untilStatus(portal.api, await launchShared(...launch), status)).id;
}

const launchReady = (slug, template) => launchUntil('ready', slug, { 'template.yaml': template });

function commitBlueprint(slug) {
  mkdirSync(join(repository, slug));
  writeFileSync(join(repository, slug, 'template.json'), queueTemplate());
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  for (const words of [
    ['init', '-q'],
    ['add', '.'],
    [...author, 'commit', '-qm', 'Add a queue'],
  ])
    execFileSync('git', words, { cwd: repository });
}

beforeAll(async () => {
  commitBlueprint('new');
  const withProbe = { ...files, 'blueprint.yaml': 'ready: { host: example.invalid, port: 80 }' };
  [
    environment.params.ref,
    login.params.ref,
    hanging,
    server.params.ref,
    probed.params.ref,
    changing.params.ref,
    spent,
  ] = await Promise.all([
    launchShared('queue', files),
    launchShared(
      'login',
      { 'template.yaml': LOGIN_TEMPLATE },
      { inputs: { Password: 'correct-horse' } },
    ),
    launchShared('slow', { 'template.json': queueTemplate({ seconds: 600 }) }),
    launchReady('server', SERVER),
    launchUntil('failed', 'probed', withProbe, { simulateFailure: 'probe-1' }),
    launchReady('changing', CHANGEABLE),
    launchReady('leaver', LEAVER),
  ]);
  await portal.api.deleteEnvironment({ params: { ref: spent } });
  await untilStatus(portal.api, spent, 'deleted');
  [leftover] = (await portal.api.listLeftovers()).items;
  token = await cast.owner.api.issueToken({ body: { name: 'first' } });
});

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

/** Every page, with its rule. */
const PAGES = {
  '/': 'anyone',
  '/inbox': 'anyone',
  '/leftovers': 'anyone',
  '/preferences': 'anyone',
  '/tokens': 'anyone',
  '/environments': 'anyone',
  '/environments/[ref]': 'view',
  '/environments/[ref]/simulation': 'view',
  '/environments/[ref]/update': 'manage',
  '/clean-up': 'developer',
  '/blueprints/[slug]': 'anyone',
  '/blueprints/[slug]/versions': 'anyone',
  '/blueprints/[slug]/launch': 'developer',
  '/blueprints/[slug]/edit': 'curator',
  '/blueprints/[slug]/insights': 'admin',
  '/add-blueprint': 'curator',
  '/access': 'admin',
  '/audit': 'admin',
  '/channels': 'admin',
  '/expiry': 'admin',
  '/jobs': 'admin',
  '/teams': 'admin',
  '/sources': 'admin',
  '/sources/new': 'admin',
  '/sources/[name]/edit': 'admin',
  '/targets': 'admin',
  '/targets/new': 'admin',
  '/targets/new/roles': 'admin',
  '/targets/[name]/connection': 'admin',
  '/targets/[name]/edit': 'admin',
  '/targets/[name]/roles': 'admin',
  '/targets/[name]/scan': 'admin',
  '/targets/[name]/stacks': 'admin',
  ...Object.assign({}, ...AREAS.map((area) => area.pages)),
};

/** Pages and routes that answer without a session. */
const PUBLIC = [
  '/api/auth/[...nextauth]',
  '/api/health',
  '/api/v1/[...unknown]',
  '/api/v1/openapi.json',
  '/schemas/blueprint.json',
  '/sign-in',
  ...AREAS.flatMap((area) => area.open),
];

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
    const path = page
      .replace('[ref]', changing.params.ref)
      .replace('[slug]', 'queue')
      .replace('[name]', 'shown');
    const nobody = await fetch(portal.url + path, { redirect: 'manual' });
    expect(nobody.headers.get('location')).toBe('/sign-in');
    for (const who of PEOPLE) {
      const response = await cast[who].open(path);
      await response.text();
      expect(response.status, who).toBe(RULES[PAGES[page]][who] === 200 ? 200 : 404);
    }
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
    const { rule, request: given, audit, after, readsOnly, by } = CASES[name];
    const request = typeof given === 'function' ? await given() : given;
    const isGet = endpoints[name].method === 'GET';
    const [latest] = await auditLog();
    const audited = async () =>
      (await auditLog()).filter(({ id, via }) => id > latest.id && via !== 'system');

    const expected = { nobody: 401, stranger: 401, ...RULES[rule], readToken: isGet ? 200 : 403 };
    const [allowed, refused] = [true, false].map((is) =>
      Object.keys(expected).filter((who) => (expected[who] === 200) === is),
    );
    const turns = isGet || readsOnly ? [...refused, ...allowed] : refused;
    const statuses = await Promise.all(
      turns.map(async (who) => [who, (await call(cast[who].api, name, request)).status]),
    );
    expect(statuses).toEqual(turns.map((who) => [who, expected[who]]));
    expect(await audited()).toEqual([]);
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
