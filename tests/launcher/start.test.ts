import { once } from 'node:events';
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { findEmbeddedPortal } from '@/lib/local/embedded-portal';
import { copyMigratedDatabase } from '../support/database';
import { scratchDir } from '../support/paths';
import { runStacklease, SIGN_IN_LINK, TEST_SECRET } from '../support/portal';
import { freePort } from '../support/processes';

const scratch = scratchDir();
afterAll(() => rmSync(scratch, { recursive: true }));

function start(folder, env = {}, args = []) {
  return runStacklease(['start', ...args], {
    STACKLEASE_DATA_DIR: join(scratch, folder),
    PORT: '0',
    ...env,
  });
}

async function refusal(run) {
  expect(await run.exited).toBe(1);
  const [sentence, ...more] = run.output().trim().split('\n');
  expect(more).toEqual([]);
  return sentence;
}

describe('a start that cannot work says what to do in one sentence', () => {
  it('for a taken port', async ({ onTestFinished }) => {
    const port = await freePort();
    const server = createServer().listen(port, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    expect(await refusal(start('port', { PORT: port }))).toMatch(
      `Port ${port} is already in use, so`,
    );
  });

  it('for an unreachable database, without its password', async () => {
    const port = await freePort();
    const env = {
      DATABASE_URL: `postgresql://me:hunter2@127.0.0.1:${port}/db`,
      STACKLEASE_SECRET: TEST_SECRET,
    };
    const sentence = await refusal(start('server', env));
    expect(sentence).toMatch(`The database cannot be reached at 127.0.0.1:${port}`);
    expect(sentence).not.toContain('hunter2');
  });

  it.for([
    [{ PORT: 'http' }, /^PORT must be/],
    [{ DATABASE_URL: 'mysql://localhost/db' }, /^DATABASE_URL must/],
    [{ DATABASE_URL: 'postgresql://localhost/db' }, /set STACKLEASE_SECRET too/],
    [{ STACKLEASE_BOOTSTRAP_TOKEN: 'short' }, /at least 32 characters/],
    [{ STACKLEASE_URL: 'portal.example.com' }, /^STACKLEASE_URL must/],
    [{ STACKLEASE_SIMULATOR_SPEED: '0' }, /^STACKLEASE_SIMULATOR_SPEED must/],
  ])('for %j', async ([env, sentence]) => {
    expect(await refusal(start('settings', env))).toMatch(sentence);
  });

  it('for --only on the embedded database', async () => {
    expect(await refusal(start('only', {}, ['--only', 'web']))).toMatch('set DATABASE_URL');
  });

  it('for a data folder that is a file', async () => {
    writeFileSync(join(scratch, 'file'), '');
    expect(await refusal(start('file'))).toMatch('cannot be written');
  });

  it('for a database of another Postgres version', async () => {
    mkdirSync(join(scratch, 'old', 'postgres'), { recursive: true });
    writeFileSync(join(scratch, 'old', 'postgres', 'PG_VERSION'), '17\n');
    expect(await refusal(start('old'))).toMatch('written by Postgres 17');
  });
});

describe('the embedded portal', () => {
  it('starts from nothing in a long path with spaces and accents, and keeps it private', async () => {
    const folder = `données de l’équipe ${'x'.repeat(100)}`;
    const run = start(folder);
    await run.printed(SIGN_IN_LINK);
    const { url } = await findEmbeddedPortal(join(scratch, folder));
    expect(await (await fetch(`${url}/api/health`)).json()).toEqual({ status: 'ok' });

    expect(await run.end()).toBe(0);
    expect(statSync(join(scratch, folder)).mode & 0o077).toBe(0);
    expect(statSync(join(scratch, folder, 'secret')).mode & 0o077).toBe(0);
    expect(await findEmbeddedPortal(join(scratch, folder))).toBeUndefined();
  });

  it('locks its data folder against a second start, until it is killed', async () => {
    copyMigratedDatabase(join(scratch, 'locked'));
    const first = start('locked');
    await first.printed(SIGN_IN_LINK);
    expect(await refusal(start('locked'))).toMatch(
      'Another Stacklease is already using the data folder',
    );
    first.signal('SIGSTOP');
    expect(await refusal(start('locked'))).toMatch('Another Stacklease');

    await first.end('SIGKILL');
    const next = start('locked');
    await next.printed(SIGN_IN_LINK);
    await next.end();
    expect(
      readdirSync(join(scratch, 'locked', 'run')).filter((name) => name.startsWith('portal')),
    ).toEqual([]);

    expect(await refusal(start('locked', { STACKLEASE_SECRET: TEST_SECRET }))).toMatch(
      'set up with another secret',
    );
  });
});
