import { describe, expect, it } from 'vitest';
import { checkAddress } from '@/lib/domain/check-up/address';
import { checkProcesses } from '@/lib/domain/check-up/processes';
import { commandLine } from '../cli/run';
import { allows, policiesIn } from '../onboarding/support';
import { connect } from '../simulator/support';
import { awsError, hideEvents, rewrite } from '../support/fault-proxy';
import { TEST_SECRET } from '../support/portal';
import { cloudFormationAt, startRig } from '../support/rig';
import { problemOf, sharedPortal } from '../support/shared-portal';
import { until } from '../support/until';

const ACCOUNT = '210987654321';

const portal = sharedPortal();
const { run, start } = commandLine(() => ({
  STACKLEASE_URL: portal.url,
  STACKLEASE_TOKEN: portal.token,
}));
const faultsIn = (checks) => checks.filter(({ outcome }) => outcome !== 'passed');
const idsOf = (lines, wanted) =>
  lines.filter(({ result }) => result === wanted).map(({ id }) => id);
const standing = (stacks) => stacks.filter(({ StackStatus }) => StackStatus !== 'DELETE_COMPLETE');
const ended = (name) =>
  until(
    () => portal.api.getLaunchCheck({ params: { name } }),
    (check) => check.finishedAt,
  );
/** A portal that is passed on from another file has had its heartbeat's row put back. */
const workerSeen = () =>
  until(
    () => portal.api.checkUp({ query: { target: 'local' } }),
    ({ ok }) => ok,
    500,
  );

describe('the rules', () => {
  const direct = { proxies: 0, hops: 0, protocol: null, host: '127.0.0.1:3000' };
  const proxied = { proxies: 1, hops: 1, protocol: 'https', host: 'portal.test' };
  it.for([
    ['http://localhost:3000', direct, []],
    ['https://portal.test', proxied, []],
    ['http://127.0.0.1:3000', proxied, ['STACKLEASE_URL=https://portal.test']],
    ['http://127.0.0.1:3000', { ...direct, host: '10.0.0.5:3000' }, ['address that people use']],
    ['http://portal.test', { ...direct, host: 'portal.test' }, ['TLS proxy']],
    ['https://portal.test', { ...proxied, hops: 2 }, ['STACKLEASE_PROXIES=2']],
    ['https://portal.test', { ...direct, proxies: 1 }, ['through https://portal.test']],
  ])('of %s, reached as %j', ([url, arrival, remedies]) => {
    expect(faultsIn(checkAddress(url, arrival)).map(({ remedy }) => remedy)).toEqual(
      remedies.map((text) => expect.stringContaining(text)),
    );
  });

  const expected = { publicUrl: 'https://portal.test', keyId: 'a', migrations: 9 };
  it.for([
    [{ clockAheadMs: 1500 }, []],
    [{ clockAheadMs: -5000 }, ['clock warning']],
    [{ clockAheadMs: 90_000 }, ['clock failed']],
    [{ works: false, keyId: 'b' }, ['key failed', 'workers failed']],
    [{ migrations: 8, publicUrl: 'http://x' }, ['migrations warning', 'address warning']],
  ])('of two processes with %j', ([odd, faults]) => {
    const process = {
      ...expected,
      host: 'one',
      version: '1',
      works: true,
      clockAheadMs: 0,
      ...odd,
    };
    const found = faultsIn(checkProcesses([process, process], expected));
    expect(found.map(({ area, outcome }) => `${area} ${outcome}`)).toEqual(faults);
  });
});

it('passes a sound portal, and gives a remedy for a target and a provider that fail', async ({
  onTestFinished,
}) => {
  await workerSeen();
  expect(await run('doctor')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Live updates arrive[^]*All is well/),
  });

  expect((await run('doctor --target locl')).stderr).toContain('Did you mean local?');

  const rig = await startRig(portal.api, onTestFinished);
  rig.proxy.spoil('.*', () => 'drop');
  const provider = { kind: 'oidc', url: rig.proxy.url, clientId: 'a', clientSecret: 'b' };
  await portal.api.putProvider({ params: { name: 'okta' }, body: provider });
  const { code, stdout } = await run('doctor --json');
  await portal.api.removeProvider({ params: { name: 'okta' } });
  expect(code).toBe(1);
  expect(faultsIn(JSON.parse(stdout).checks)).toMatchObject([
    { area: 'targets', outcome: 'failed', remedy: expect.stringContaining(rig.proxy.url) },
    { area: 'sign_in', outcome: 'failed', remedy: expect.stringContaining('sign-in test okta') },
  ]);
});

it.runIf(process.env.STACKLEASE_TEST_ON_SERVER)('says why a portal would not start', async () => {
  const here = { STACKLEASE_URL: '', STACKLEASE_TOKEN: '', DATABASE_URL: portal.databaseUrl };
  const runs = await Promise.all([
    run('doctor', { ...here, STACKLEASE_SECRET: `${TEST_SECRET}!` }),
    run('doctor', { ...here, DATABASE_URL: `${portal.databaseUrl}_none` }),
    run('doctor', { ...here, STACKLEASE_EVENT_RETENTION: '90' }),
  ]);
  expect(runs.map(({ code }) => code)).toEqual([1, 1, 1]);
  expect(runs.map(({ stdout }) => /failed .*\n.*/.exec(stdout)[0])).toEqual([
    expect.stringMatching(/the secret here is another.\n +Remedy: Set STACKLEASE_SECRET/),
    expect.stringMatching(/has no database called .*\n +Remedy: Create it/),
    expect.stringContaining('such as 90d'),
  ]);
  expect(runs[0].stdout).toContain('A portal on a Postgres server needs a login');
});

describe('a launch check', () => {
  it("passes on the simulator, where the onboarding template's role decides each call", async ({
    onTestFinished,
  }) => {
    const rig = await startRig(portal.api, onTestFinished, { speed: 50 });
    const { template, stackName, target } = await portal.api.generateOnboarding({
      body: { accountId: ACCOUNT, region: 'us-east-1', endpoint: rig.proxy.url, features: [] },
    });
    await connect(rig.simulatorUrl, { key: ACCOUNT }).launch(template, {
      StackName: stackName,
      Capabilities: ['CAPABILITY_NAMED_IAM'],
    });
    const params = { name: rig.name };
    await portal.api.putTarget({
      params,
      body: { ...target, readsPerSecond: 50, writesPerSecond: 50 },
    });
    const aws = cloudFormationAt(rig.simulatorUrl, ACCOUNT);
    const denied = [];
    rig.proxy.spoil('.*(Stack|ChangeSet).*', async ({ action, params }, forward) => {
      if (
        action === 'ListStacks' &&
        allows(policiesIn(template).portal, `cloudformation:${action}`, '*', {
          'aws:RequestedRegion': 'us-east-1',
        })
      )
        return forward();
      const given = Object.entries(params).filter(([name]) => /^Tags.*Key$/.test(name));
      const name = params.StackName ?? (await aws.describeChangeSet(params)).StackId;
      const [stack] =
        (await aws.describeStacks({ StackName: name }).catch(() => ({}))).Stacks ?? [];
      const context = Object.fromEntries([
        ...given.map(([name, key]) => [
          `aws:RequestTag/${key}`,
          params[name.replace(/Key$/, 'Value')],
        ]),
        ...(stack?.Tags ?? []).map(({ Key, Value }) => [`aws:ResourceTag/${Key}`, Value]),
        ['aws:RequestedRegion', 'us-east-1'],
        ['cloudformation:RoleArn', params.RoleARN ?? ''],
      ]);
      const arn = stack?.StackId ?? `arn:aws:cloudformation:us-east-1:${ACCOUNT}:stack/${name}/*`;
      if (allows(policiesIn(template).portal, `cloudformation:${action}`, arn, context))
        return forward();
      denied.push(`${action} ${name?.split('-').at(-1)}`);
      return awsError('AccessDenied', 'Not authorized', 403);
    });

    await workerSeen();
    const { code, stdout } = await run(`doctor --target ${rig.name} --launch --json`);
    const { stages, assumptions, ...check } = JSON.parse(stdout).launchCheck;
    expect({ code, ...check }, stdout).toMatchObject({
      code: 0,
      status: 'passed',
      simulated: true,
    });
    expect(idsOf(stages, 'held')).toHaveLength(5);
    expect(idsOf(assumptions, 'not_held')).toEqual([]);
    expect(idsOf(assumptions, 'held').length).toBeGreaterThanOrEqual(10);
    expect(assumptions.filter(({ detail }) => !detail)).toEqual([]);
    // A stack that is already gone has no tag either.
    const late = ['CreateChangeSet slow', 'DeleteStack main'];
    expect(denied.filter((call) => !late.includes(call))).toEqual(['DeleteStack missing']);
    expect(standing((await aws.listStacks()).StackSummaries)).toMatchObject([
      { StackName: stackName },
    ]);
  });

  it('names what a cloud does otherwise', async ({ onTestFinished }) => {
    const rig = await startRig(portal.api, onTestFinished, { speed: 50 });
    rig.proxy.spoil(
      'DeleteStack',
      rewrite((body) => body.replace('TokenAlreadyExistsException', 'ValidationError')),
    );
    rig.proxy.spoil(
      'DescribeStackEvents',
      hideEvents(/UPDATE_ROLLBACK_IN_PROGRESS|(?=.*CREATE_FAILED)(?=.*-main)/s),
    );
    void rig.proxy.spoilOnce('CreateChangeSet', () => awsError('Throttling', 'Rate exceeded'));
    await portal.api.startLaunchCheck({ params: { name: rig.name } });
    expect(
      (await problemOf(portal.api.startLaunchCheck({ params: { name: rig.name } }))).code,
    ).toBe('conflict');
    const { status, stages, assumptions } = await ended(rig.name);
    expect(status).toBe('failed');
    expect(idsOf([...stages, ...assumptions], 'not_held')).toEqual([
      'failed_update',
      'reused_token',
      'budget',
    ]);
    expect(standing(await rig.stacksEver())).toEqual([]);
  });

  it('has no stack taken for a stray, and deletes them all on Ctrl-C', async ({
    onTestFinished,
  }) => {
    const rig = await startRig(portal.api, onTestFinished, { speed: 10 });
    await workerSeen();
    const { child, finished } = start(`doctor --target ${rig.name} --launch`);
    await until(rig.stacksEver, (stacks) => stacks.length === 3);
    const { strays } = await portal.api.reconcile();
    expect(strays.filter(({ target }) => target === rig.name)).toEqual([]);
    child.kill('SIGINT');
    expect(await finished).toMatchObject({
      code: 130,
      stdout: expect.stringContaining('was stopped'),
    });
    expect(standing(await rig.stacksEver())).toEqual([]);
  });

  it("deletes a dead worker's stacks, and no stranger's", async ({ onTestFinished }) => {
    const rig = await startRig(portal.api, onTestFinished);
    const [{ id }] = await portal.sql('SELECT id FROM "Installation"');
    const plant = (suffix, check) =>
      rig.aws.createStack({
        StackName: `stacklease-check-0123456789-${suffix}`,
        TemplateBody: 'Resources: { Topic: { Type: AWS::SNS::Topic } }',
        Tags: [
          { Key: 'stacklease:installation', Value: id },
          { Key: 'stacklease:environment', Value: check },
        ],
      });
    await Promise.all([plant('main', 'chk_0123456789'), plant('slow', 'another')]);
    await portal.sql(`INSERT INTO "LaunchCheck" (id, "targetId", "requestedBy", claims, "claimedUntil")
      SELECT 'chk_0123456789', id, 'ann', 1, now() FROM "Target" WHERE name = '${rig.name}'`);
    expect(await ended(rig.name)).toMatchObject({
      status: 'failed',
      error: expect.stringContaining('stopped midway'),
      remaining: [],
    });
    expect(standing(await rig.stacksEver())).toMatchObject([
      { StackName: expect.stringMatching(/slow$/) },
    ]);
  });
});
