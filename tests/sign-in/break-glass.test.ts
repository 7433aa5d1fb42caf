import { join } from 'node:path';
import { expect, it } from 'vitest';
import { commandLine } from '../cli/run';
import { copyMigratedDatabase, ON_SERVER } from '../support/database';
import { runStacklease, TEST_SECRET } from '../support/portal';
import { freePort } from '../support/processes';
import { sharedPortal } from '../support/shared-portal';

const portal = sharedPortal();
const { folder, run, succeed } = commandLine(() => ({}));

async function roleBehind(link) {
  const { headers } = await fetch(link, { redirect: 'manual' });
  const cookie = headers
    .getSetCookie()
    .map((line) => line.split(';')[0])
    .join('; ');
  return (await (await fetch(new URL('/api/v1/me', link), { headers: { cookie } })).json()).role;
}

it.runIf(ON_SERVER)('on a server, needs only the database and its secret', async () => {
  const body = { kind: 'oidc', url: portal.url, clientId: 'id', clientSecret: 'secret' };
  await portal.api.putProvider({ params: { name: 'broken' }, body });
  const env = { DATABASE_URL: portal.databaseUrl, STACKLEASE_URL: portal.url };
  const [link, refused] = await Promise.all([
    succeed('sign-in break-glass', { ...env, STACKLEASE_SECRET: TEST_SECRET }),
    run('sign-in break-glass', { ...env, STACKLEASE_SECRET: 'not-the-secret-of-this-portal' }),
  ]);
  expect(refused).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('another secret'),
  });
  expect((await portal.api.listAudit()).items[0].action).toBe('sign_in_link.break_glass');
  expect(await roleBehind(link)).toBe('admin');
  expect(await roleBehind(link)).toBeUndefined();
});

it('on the embedded database, works whether or not the portal runs', async ({ onTestFinished }) => {
  const env = { STACKLEASE_DATA_DIR: join(folder, 'data'), PORT: `${await freePort()}` };
  expect((await run('sign-in break-glass', env)).stderr).toContain('There is no portal in');
  copyMigratedDatabase(env.STACKLEASE_DATA_DIR);
  async function startPortal() {
    const running = runStacklease(['start'], { ...process.env, ...env });
    onTestFinished(() => running.end());
    await running.printed(/is running at/);
    return running;
  }

  const first = await startPortal();
  const whileRunning = await succeed('sign-in break-glass', env);
  await first.end();
  const whileStopped = await succeed('sign-in break-glass', env);
  await startPortal();
  expect([await roleBehind(whileRunning), await roleBehind(whileStopped)]).toEqual([
    'admin',
    'admin',
  ]);
});
