import { rmSync } from 'node:fs';
import { createApi } from '@/lib/client/api';
import { createServerDatabase, runSql } from './database';
import { CLI, scratchDir } from './paths';
import { ADMIN_TOKEN, TEST_SECRET } from './portal';
import { NODE_FLAGS, runProcess } from './processes';

export type Cluster = Awaited<ReturnType<typeof createCluster>>;

interface ClusterOptions {
  env?: Record<string, string>;
  /** Without one, a new one is made on the tests' Postgres server. */
  database?: { url: string; drop(): Promise<unknown> };
  cli?: string;
  /** Node's. The usual ones make a process start sooner and run slower. */
  flags?: string[];
}

/** A database, and the means to start web and worker processes on it. */
export async function createCluster({
  env: shared,
  cli = CLI,
  flags = NODE_FLAGS,
  ...options
}: ClusterOptions = {}) {
  const database = options.database ?? (await createServerDatabase());
  const dataDir = scratchDir();
  const all = [];
  return {
    databaseUrl: database.url,
    sql: (text: string) => runSql(database.url, text),
    async start(only: 'web' | 'worker', env = {}) {
      const settings = {
        DATABASE_URL: database.url,
        STACKLEASE_SECRET: TEST_SECRET,
        STACKLEASE_BOOTSTRAP_TOKEN: ADMIN_TOKEN,
        STACKLEASE_DATA_DIR: dataDir,
        PORT: '0',
      };
      const run = runProcess(process.execPath, [...flags, cli, 'start', '--only', only], {
        env: { ...settings, ...shared, ...env },
      });
      all.push(run);
      await run.printed(/is running.*\n/);
      const baseUrl = /http:\S+/.exec(run.output())?.[0];
      return { ...run, url: baseUrl, api: createApi({ baseUrl, token: ADMIN_TOKEN }) };
    },
    output: () => all.map((run) => run.output()).join(''),
    async stop() {
      await Promise.all(all.map((run) => run.end('SIGKILL')));
      await database.drop();
      rmSync(dataDir, { recursive: true });
    },
  };
}
