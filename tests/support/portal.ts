import { rmSync } from 'node:fs';
import { createApi } from '@/lib/client/api';
import { privateSocketDir } from '@/lib/local/data-dir';
import { socketUrl } from '@/lib/server/db/embedded/start';
import { copyMigratedDatabase, createMigratedServerDatabase, ON_SERVER, runSql } from './database';
import { CLI, scratchDir } from './paths';
import { freePort, NODE_FLAGS, runProcess, type Running } from './processes';

export const ADMIN_TOKEN = 'the-bootstrap-token-that-tests-use';
export const TEST_SECRET = 'the-secret-that-tests-encrypt-with';
export const SIGN_IN_LINK = /http\S+\/api\/auth\/callback\/\S+(?=\n)/;

export type Portal = Awaited<ReturnType<typeof startPortal>>;

export interface PortalOptions {
  env?: Record<string, string | undefined>;
}

export function runStacklease(args: string[], env: NodeJS.ProcessEnv): Running {
  return runProcess(process.execPath, [...NODE_FLAGS, CLI, ...args], { env });
}

/** Runs the built product on a database of its own. */
export async function startPortal(options: PortalOptions = {}) {
  const dataDir = scratchDir();
  const database = ON_SERVER ? await createMigratedServerDatabase() : undefined;
  if (!database) copyMigratedDatabase(dataDir);
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const env = {
    ...process.env,
    PORT: String(port),
    STACKLEASE_DATA_DIR: dataDir,
    STACKLEASE_BOOTSTRAP_TOKEN: ADMIN_TOKEN,
    ...(database && { DATABASE_URL: database.url, STACKLEASE_SECRET: TEST_SECRET }),
    ...options.env,
  };

  const runs = [runStacklease(['start'], env)];
  const current = () => runs.at(-1) as Running;
  const apiAs = (token: string) => createApi({ baseUrl: url, token });
  const sqlUrl = () => database?.url ?? socketUrl(privateSocketDir(dataDir));
  const api = apiAs(ADMIN_TOKEN);

  return {
    url,
    dataDir,
    databaseUrl: database?.url,
    token: ADMIN_TOKEN,
    signInLink: await current().printed(SIGN_IN_LINK),
    api,
    apiAs,
    sqlUrl,
    sql: (text: string) => runSql(sqlUrl(), text),
    pid: () => current().pid,
    isInFirstRun: () => runs.length === 1 && current().isRunning(),
    output: () => runs.map((run) => run.output()).join(''),

    async developer(name: string) {
      await api.putServiceAccount({ params: { name }, body: { role: 'developer' } });
      const { token } = await api.createToken({ params: { name } });
      return { api: apiAs(token), token };
    },
    end: () => current().end(),
    kill: () => current().end('SIGKILL'),
    /** Starts it again on the same port and data, stopping it first if need be. */
    async restart(changed: PortalOptions['env'] = {}, flags: string[] = []) {
      await current().end();
      runs.push(runStacklease(['start', ...flags], { ...env, ...changed }));
      await current().printed(/is running at/);
    },
    async stop() {
      await current().end();
      await database?.drop();
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}
