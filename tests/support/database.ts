import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { dependencies } from '@/package.json';
import { randomText } from '@/lib/server/core/ids';
import { createDatabase } from '@/lib/server/db/embedded/start';
import { FILES, ROOT } from './paths';

/** Whether this run of the suites uses the Postgres server in place of the embedded database. */
export const ON_SERVER = process.env.STACKLEASE_TEST_ON_SERVER === '1';

const serverUrl = process.env.STACKLEASE_TEST_DATABASE_URL ?? '';

/** Whether this run is on the embedded database although there is a server, for a file that runs on both. */
export const IS_SECOND_DATABASE = !ON_SERVER && serverUrl !== '';

const EMPTY_DATABASE = join(
  ROOT,
  '.cache',
  `empty-database-${dependencies['@electric-sql/pglite']}`,
);

/** Creating an embedded database takes seconds, so tests copy one that is made once. */
export async function prepareEmptyDatabase(): Promise<void> {
  if (existsSync(EMPTY_DATABASE)) return;
  mkdirSync(dirname(EMPTY_DATABASE), { recursive: true });
  await createDatabase(EMPTY_DATABASE, FILES.databaseThread);
}

export function copyEmptyDatabase(dataDir: string): string {
  const directory = join(dataDir, 'postgres');
  if (existsSync(EMPTY_DATABASE)) cpSync(EMPTY_DATABASE, directory, { recursive: true });
  return directory;
}

export async function runSql(url: string, text: string): Promise<pg.QueryResultRow[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

export async function createServerDatabase() {
  const name = `stacklease_test_${randomText(10)}`;
  await runSql(serverUrl, `CREATE DATABASE ${name}`);
  // A zone far from UTC shows up any time that is read as local.
  await runSql(serverUrl, `ALTER DATABASE ${name} SET timezone = 'Pacific/Auckland'`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return { url: url.href, drop: () => dropServerDatabase(url.href) };
}

export function dropServerDatabase(url: string) {
  return runSql(serverUrl, `DROP DATABASE ${new URL(url).pathname.slice(1)} WITH (FORCE)`);
}
