import type pg from 'pg';
import { privateSocketDir } from '@/lib/local/data-dir';
import { findEmbeddedPortal } from '@/lib/local/embedded-portal';
import { createPool } from '@/lib/server/db/client';
import { socketUrl } from '@/lib/server/db/embedded/start';
import { checkDatabase } from './check-database';
import { ownFiles } from './package-files';
import type { Settings } from './settings';
import { claimDatabaseFiles, hasDatabase } from './storage';

export function requireDatabase(settings: Settings): void {
  if (hasDatabase(settings)) return;
  throw new Error(
    `There is no portal in ${settings.dataDir}, so run this with the portal's own settings: DATABASE_URL and STACKLEASE_SECRET, or STACKLEASE_DATA_DIR.`,
  );
}

/**
 * Lends a command the portal's database, without migrating it. An embedded one is started for
 * the purpose, unless its portal is running and the command can work `beside` that.
 */
export async function visitDatabase<T>(
  { databaseUrl, dataDir }: Settings,
  { beside }: { beside: boolean },
  work: (pool: pg.Pool) => Promise<T>,
): Promise<T> {
  if (databaseUrl) return withPool(databaseUrl, work);
  if (beside && (await findEmbeddedPortal(dataDir)))
    return withPool(socketUrl(privateSocketDir(dataDir)), work);
  const database = await claimDatabaseFiles(dataDir, ownFiles());
  try {
    return await withPool(await database.open(() => {}), work);
  } finally {
    await database.close();
  }
}

/** The connection is closed afterwards, which ends whatever transaction or lock it still has. */
export async function withClient<T>(pool: pg.Pool, work: (client: pg.PoolClient) => Promise<T>) {
  const client = await pool.connect();
  return work(client).finally(() => client.release(true));
}

async function withPool<T>(url: string, work: (pool: pg.Pool) => Promise<T>): Promise<T> {
  const pool = createPool(url, () => {});
  try {
    await checkDatabase(pool, url);
    return await work(pool);
  } finally {
    await pool.end();
  }
}
