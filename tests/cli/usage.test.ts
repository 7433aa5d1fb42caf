import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, test } from 'vitest';
import { describeFinding } from '@/lib/cli/output/problem';
import { createProgram } from '@/lib/cli/program';
import { spelledOut, subcommandOf } from '@/lib/cli/shorthands';
import packageJson from '@/package.json';
import { commandLine } from './run';

const { run, start, succeed } = commandLine(() => ({}));

test.each([
  ['up demo --preview p --input A=1', 'cannot be used with'],
  ['plan demo --input A=1 --reset A', 'not both'],
  ['rebuild demo', '--yes'],
  ['release demo', '--yes'],
  ['action demo --tag A=1', 'which action'],
  ['scan local --draft net', 'needs --tag'],
  ['up demo --blueprint a --template b.yaml', 'cannot be used with'],
  ['up demo --blueprint a --input Size', 'Name=value'],
  ['up demo --blueprint a --version 1.5', 'whole number'],
  ['up demo --blueprint a --parameters a --parameters b', 'only one file'],
  ['down demo', '--yes'],
  [['show', ''], 'Give a name'],
  ['up demo --ready-by mon 9am', 'Quote a value'],
  ['lsit', 'Did you mean list'],
  ['start --only both', 'web, worker'],
  ['simulator', '--port'],
  [[], 'Usage:'],
])('%j is wrong usage', async (args, cause) => {
  expect(await run(args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

test('prints its version, and help with examples', async () => {
  expect(await succeed('--version')).toBe(`${packageJson.version}\n`);
  expect(await succeed('up --help')).toMatch(/Examples:\n {2}stacklease up /);
});

test('every command takes --json', () => {
  const leavesOf = (command) =>
    command.commands.length > 0 ? command.commands.flatMap(leavesOf) : [command];
  const leaves = leavesOf(createProgram());
  const lacking = leaves.filter(({ options }) => !options.some(({ long }) => long === '--json'));
  expect(leaves.map((command) => command.name())).toContain('discard');
  expect(lacking.map((command) => command.name())).toEqual([]);
});

test('the help gives each command one line of a narrow terminal', () => {
  const lines = createProgram().helpInformation().split('\n');
  expect(lines.filter((line) => line.length > 80 || line.startsWith('   '))).toEqual([]);
});

test.each([
  ['targets', 'target list'],
  ['people add a@b.c', 'person add a@b.c'],
  ['blueprints --tag web', 'blueprint list --tag web'],
  ['hosts demo', 'hosts demo'],
  ['--json exec demo -- ls', 'exec demo --json -- ls'],
  ['help pool set', 'pool set --help'],
])('"%s" means "%s"', (typed, meant) => {
  expect(spelledOut(createProgram(), typed.split(' ')).join(' ')).toBe(meant);
});

test.each([
  ['pool add', 'hours', 'hours.from: Give one.', '--hours: Give one.'],
  ['pool set', 'hours', 'hours.timeZone: Give one.', '--time-zone: Give one.'],
  ['rehearsal set', 'nightlyAt', 'nightlyAt: Give one.', '--nightly: Give one.'],
  [
    'guardrail set',
    'resourceTypes',
    'resourceTypes.1: Give one.',
    '--resource-types, item 2: Give one.',
  ],
  ['sign-in set', 'clientId', 'clientId is required.', '--client-id is required.'],
  ['person add', 'email', 'email: Give one.', '<email>: Give one.'],
  ['booking move', 'readyBy', 'readyBy: Give one.', 'Give one.'],
  ['up', 'ttl', 'That is too long.', '--ttl: That is too long.'],
])('"%s" calls the field %s by its own name for it', (path, field, message, shown) => {
  const command = path.split(' ').reduce(subcommandOf, createProgram());
  expect(describeFinding({ severity: 'error', field, message }, command)).toBe(shown);
});

test('with --json, a server prints only where it listens', async () => {
  const { child, printed, finished } = start('simulator --port 0 --json');
  await printed('"url"');
  child.kill();
  expect(JSON.parse((await finished).stdout)).toEqual({
    url: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+/),
    pid: child.pid,
  });
});

test('help ends quietly in a closed pipe', async () => {
  const { child, finished } = start('--help');
  child.stdout.destroy();
  expect(await finished).toMatchObject({ code: 0, stderr: '' });
});

test.each([
  [{}, 'stacklease start'],
  [{ STACKLEASE_URL: 'portal', STACKLEASE_TOKEN: 'x' }, 'http or https address'],
  [{ STACKLEASE_TOKEN: 'two\nlines' }, 'copy it again'],
])('with the settings %j, one sentence says what to do', async (env, advice) => {
  const { code, stderr } = await run('list', env);
  expect(code).toBe(1);
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(advice)]);
});

test('with a token alone, it calls PORT on this machine', async () => {
  const server = createServer((socket) => socket.resetAndDestroy());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const { code, stdout } = await run('list --json', { STACKLEASE_TOKEN: 'x', PORT: `${port}` });
  server.close();
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    code: 'unavailable',
    detail: expect.stringContaining(`http://127.0.0.1:${port} cannot be reached`),
  });
});
