import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { dependencies } from '@/package.json';
import { randomText } from '@/lib/server/core/ids';
import { ROOT } from './paths';

/** Whether this run of the suites uses the Postgres server in place of the embedded database. */
export const ON_SERVER = process.env.STACKLEASE_TEST_ON_SERVER === '1';

const serverUrl = process.env.STACKLEASE_TEST_DATABASE_URL ?? '';

/** Whether this run is on the embedded database although there is a server, for a file that runs on both. */
export const IS_SECOND_DATABASE = !ON_SERVER && serverUrl !== '';

export const EMPTY_DATABASE = join(
  ROOT,
  '.cache',
  `empty-database-${dependencies['@electric-sql/pglite']}`,
);

/** `database-copies.ts` makes these before a run. Without them, a portal makes and migrates its own. */
const migrated = () => ({
  folder: process.env.STACKLEASE_TEST_MIGRATED_FOLDER,
  name: process.env.STACKLEASE_TEST_MIGRATED_DATABASE,
});

export function copyEmptyDatabase(dataDir: string, from = EMPTY_DATABASE): string {
  const directory = join(dataDir, 'postgres');
  if (existsSync(from)) cpSync(from, directory, { recursive: true });
  return directory;
}

/** With every table, and no row. */
export const copyMigratedDatabase = (dataDir: string) =>
  copyEmptyDatabase(dataDir, migrated().folder);

/** With every table, and no row. */
export const createMigratedServerDatabase = () => createServerDatabase(migrated().name);

/** Gives the rows of the last statement. */
export async function rowsOf(client: pg.Client | pg.Pool, text: string) {
  return [await client.query<pg.QueryResultRow>(text)].flat().at(-1)?.rows ?? [];
}

export async function runSql(url: string, text: string): Promise<pg.QueryResultRow[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return await rowsOf(client, text);
  } finally {
    await client.end();
  }
}

export async function createServerDatabase(template = 'template1') {
  const name = `stacklease_test_${randomText(10)}`;
  await runSql(serverUrl, `CREATE DATABASE ${name} TEMPLATE ${template}`);
  // A zone far from UTC shows up any time that is read as local.
  await runSql(serverUrl, `ALTER DATABASE ${name} SET timezone = 'Pacific/Auckland'`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return { name, url: url.href, drop: () => dropServerDatabase(url.href) };
}

export function dropServerDatabase(url: string) {
  return runSql(serverUrl, `DROP DATABASE ${new URL(url).pathname.slice(1)} WITH (FORCE)`);
}
