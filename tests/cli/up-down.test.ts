import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { borrowPortal } from '../support/borrowed-portal';
import { queueTemplate } from '../support/templates';
import { commandLine } from './run';

let portal;
const { json, run, start, succeed, write } = commandLine(() => ({
  STACKLEASE_URL: portal.url,
  STACKLEASE_TOKEN: portal.token,
}));

const WITH_INPUTS = `
Parameters:
  Account: { Type: String }
  Size: { Type: Number, Default: 1, MaxValue: 9 }
  Password: { Type: String, NoEcho: true, Default: none }
Resources:
  Queue: { Type: AWS::SQS::Queue, Metadata: { Simulator: { Seconds: 0 } } }
  Archive:
    Type: AWS::S3::Bucket
    DeletionPolicy: Retain
    Metadata: { Simulator: { Seconds: 0 } }
Outputs:
  Summary: { Value: !Sub '\${Account} x \${Size}' }
`;

beforeAll(async () => {
  portal = await borrowPortal();
  write('inputs.yaml', WITH_INPUTS);
  write('quick.yaml', queueTemplate({ seconds: 0 }));
  write('slow.yaml', queueTemplate({ seconds: 4 }));
});
afterAll(() => portal?.stop());

test('takes a local template to a stack and back', async () => {
  write('dev.params', '\uFEFFAccount=007\r\nSize=2\r\nPassword=hunter2\r\n');
  const up = 'up demo --template inputs.yaml --parameters dev.params --input Size=3';
  const launched = await succeed(up);
  const { id, job } = await json('show demo');
  expect(launched).toMatch(/CREATE_COMPLETE +Queue/);
  expect(launched).toMatch(/demo is ready on local \(Simulated\) after \d+s/);
  expect(launched).toMatch(/Summary +007 x 3/);
  expect(launched).toContain(`/environments/${id}\n`);
  expect(launched).not.toContain('\x1b');

  expect(await succeed(up)).toContain('Nothing changed');
  expect(await succeed('list')).toMatch(/demo +ready .*\(Simulated\)/);
  expect(await succeed(`show ${id}`)).toMatch(/Password +\*{4}\n/);

  expect((await json('show demo')).job.id).toBe(job.id);

  expect(await succeed('down demo --yes')).toMatch(
    /was deleted[^]*retained +checked +Archive +AWS::S3/,
  );
  expect(await json(`down ${id} --yes`)).toMatchObject({ status: 'deleted' });
  expect(await succeed(`events ${id}`)).toMatch(/CREATE_COMPLETE[^]*DELETE_SKIPPED +Archive/);
});

test('a refusal names its cause and creates nothing', async () => {
  write('broken.yaml', 'Resources:\n  Queue:\n    Properties: {}\n');
  write('wide.yaml', Buffer.from('\uFEFFResources: {}', 'utf16le'));
  const audit = () => portal.api.listAudit({ query: { outcome: 'done' } });
  const before = await audit();
  const refusals = {
    'up no --template broken.yaml': 'broken.yaml:2:3 The resource Queue has no Type.',
    'up no --template wide.yaml': 'wide.yaml is not UTF-8',
    'up no --template absent.yaml': 'absent.yaml does not exist',
    'up no --template inputs.yaml': 'Account is required',
    'up no --template inputs.yaml --input Account=a --input Size=10': 'Size must be at most 9',
    'up no --blueprint queue-worker --ttl 8': '--ttl: A number needs its unit',
    'up no --template quick.yaml --target nowhere': 'nowhere',
    'up no_no --template quick.yaml': 'lower-case letters',
    'up no --blueprint absent': 'absent',
  };
  for (const [args, cause] of Object.entries(refusals)) {
    expect(await run(args)).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  }
  expect(await audit()).toEqual(before);
});

describe.concurrent('while other environments come and go', () => {
  test('a failure exits with its cause, and a relaunch shows only its own events', async () => {
    const Simulator = { Seconds: 0, Fail: 'create', Reason: 'Quota \u009b2Jreached' };
    const Resources = { Jobs: { Type: 'AWS::SQS::Queue', Metadata: { Simulator } } };
    write('mended.json', JSON.stringify({ Resources }));
    const failed = await run('up flaky --template mended.json --json');
    expect(failed.code).toBe(1);
    expect(JSON.parse(failed.stdout)).toMatchObject({
      status: 'failed',
      job: { cause: { logicalId: 'Jobs' } },
    });
    expect(failed.stderr).toMatch(
      /Resource +Jobs \(AWS::SQS::Queue\)\n.*\n +Reason .*Quota .*reached/,
    );
    expect(failed.stdout + failed.stderr).not.toContain('\u009b');

    write('mended.json', queueTemplate({ seconds: 0 }));
    const relaunched = await succeed('up flaky --template mended.json');
    expect(relaunched).toMatch(/^Relaunching flaky[^]*flaky is ready/);
    expect(relaunched).not.toContain('CREATE_FAILED');
  });

  test("a local template leaves the catalog's blueprint of the same name alone", async () => {
    const { hash } = await json('blueprint add shop slow.yaml');
    const { blueprint } = await json('up shop --template quick.yaml --no-wait');
    expect(await json('blueprint show shop')).toMatchObject({ version: 1, hash });
    expect(await json(`blueprint show ${blueprint.slug}`)).toMatchObject({ published: false });
  });

  test('Ctrl-C stops the watching and not the launch', async () => {
    const up = start('up left --template slow.yaml');
    await up.printed('CREATE_IN_PROGRESS');
    up.child.kill('SIGINT');
    expect(await up.finished).toMatchObject({
      code: 130,
      stderr: expect.stringContaining('goes on'),
    });

    const events = (await succeed('events left --follow --json')).trim().split('\n');
    expect(events.map((line) => JSON.parse(line).status)).toContain('CREATE_COMPLETE');
    expect(await json('show left')).toMatchObject({ status: 'ready' });
  });

  test('a teardown supersedes the launch', async () => {
    write('endless.yaml', queueTemplate({ seconds: 600 }));
    const up = start('up doomed --template endless.yaml');
    await up.printed('CREATE_IN_PROGRESS');
    await succeed('down doomed --yes --no-wait');
    expect(await up.finished).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('superseded by a later teardown'),
    });
  });

  test('a failed teardown exits with its cause', async () => {
    write('stuck.yaml', queueTemplate({ seconds: 0, fail: 'delete', reason: 'Still in use' }));
    await succeed('up stuck --template stuck.yaml');
    const { code, stdout, stderr } = await run('down stuck --yes --json');
    expect([code, JSON.parse(stdout).status]).toEqual([1, 'delete_failed']);
    expect(stderr).toMatch(/teardown of stuck .* failed[^]*Reason .*Still in use/);
  });
});
