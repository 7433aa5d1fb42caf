import { rmSync } from 'node:fs';
import { createApi } from '@/lib/client/api';
import { createServerDatabase, runSql } from './database';
import { scratchDir } from './paths';
import { ADMIN_TOKEN, runStacklease, TEST_SECRET } from './portal';

export type Cluster = Awaited<ReturnType<typeof createCluster>>;

/** A database on the Postgres server, and the means to start web and worker processes on it. */
export async function createCluster(shared: Record<string, string> = {}) {
  const database = await createServerDatabase();
  const dataDir = scratchDir();
  const all = [];
  return {
    databaseUrl: database.url,
    sql: (text: string) => runSql(database.url, text),
    async start(only: 'web' | 'worker', env = {}) {
      const run = runStacklease(['start', '--only', only], {
        DATABASE_URL: database.url,
        STACKLEASE_SECRET: TEST_SECRET,
        STACKLEASE_BOOTSTRAP_TOKEN: ADMIN_TOKEN,
        STACKLEASE_DATA_DIR: dataDir,
        PORT: '0',
        ...shared,
        ...env,
      });
      all.push(run);
      await run.printed(/is running.*\n/);
      const baseUrl = /http:\S+/.exec(run.output())?.[0];
      return { ...run, url: baseUrl, api: createApi({ baseUrl, token: ADMIN_TOKEN }) };
    },
    async stop() {
      await Promise.all(all.map((run) => run.end('SIGKILL')));
      await database.drop();
      rmSync(dataDir, { recursive: true });
    },
  };
}
