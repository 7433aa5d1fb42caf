import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createPool } from '@/lib/server/db/client';
import { createDatabase, startEmbeddedDatabase } from '@/lib/server/db/embedded/start';
import { migrate } from '@/lib/server/db/migrate';
import { digestOf } from '@/scripts/lib/stamp.js';
import { copyEmptyDatabase, createServerDatabase, EMPTY_DATABASE } from './database';
import { FILES, scratchDir } from './paths';

/**
 * Creating and migrating a database takes seconds, so portals start on a copy of one. Gives the
 * function that drops the server's, at the end of the run.
 */
export async function prepareDatabases(): Promise<() => Promise<unknown>> {
  await prepareEmbedded();
  if (!process.env.STACKLEASE_TEST_DATABASE_URL) return async () => {};
  const { name, url, drop } = await createServerDatabase();
  await migrateAt(url);
  process.env.STACKLEASE_TEST_MIGRATED_DATABASE = name;
  return drop;
}

/** These are kept from one run to the next. */
async function prepareEmbedded(): Promise<void> {
  if (!existsSync(EMPTY_DATABASE)) {
    mkdirSync(dirname(EMPTY_DATABASE), { recursive: true });
    await createDatabase(EMPTY_DATABASE, FILES.databaseThread);
  }
  const home = `${EMPTY_DATABASE}-migrated-${digestOf(['prisma/migrations', 'package.json'])}`;
  process.env.STACKLEASE_TEST_MIGRATED_FOLDER = join(home, 'postgres');
  if (existsSync(home)) return;
  const [unfinished, socketDir] = [mkdtempSync(`${home}.`), scratchDir()];
  const database = await startEmbeddedDatabase({
    directory: copyEmptyDatabase(unfinished),
    socketDir,
    threadPath: FILES.databaseThread,
    onCrash: console.error,
  });
  await migrateAt(database.url).finally(database.close);
  rmSync(socketDir, { recursive: true });
  renameSync(unfinished, home);
}

async function migrateAt(url: string): Promise<void> {
  const pool = createPool(url, () => {});
  await migrate(pool, FILES.migrations).finally(() => pool.end());
}
