import { randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Logger, runMigrations } from 'graphile-worker';
import type pg from 'pg';
import { sha256 } from '@/lib/server/core/ids';

/** Prisma's own history table, so that its tools agree on what has been applied. */
const HISTORY_TABLE = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

/** Processes that start together take turns under this lock, and a restore holds them all off. */
export const MIGRATION_LOCK = "hashtextextended('migrations', 0)";

export async function migrationsIn(migrationsDir: string): Promise<string[]> {
  const entries = await readdir(migrationsDir, { withFileTypes: true });
  return entries.flatMap((entry) => (entry.isDirectory() ? entry.name : [])).sort();
}

export async function appliedMigrations(client: pg.ClientBase): Promise<string[]> {
  const { rows } = await client.query<{ name: string }>(
    'SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1',
  );
  return rows.map(({ name }) => name);
}

/** Applies the migrations not yet applied, all or none. */
export async function migrate(pool: pg.Pool, migrationsDir: string): Promise<void> {
  const names = await migrationsIn(migrationsDir);
  const client = await pool.connect();
  try {
    await client.query('BEGIN');
    await client.query(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    await applyMigrations(client, migrationsDir, names);
    await client.query('COMMIT');
    client.release();
  } catch (error) {
    // Closing the connection rolls its transaction back.
    client.release(true);
    throw error;
  }
  await runMigrations({ pgPool: pool, logger: new Logger(() => () => {}) });
}

/** Brings the current schema to just these migrations, in the caller's transaction. */
export async function applyMigrations(
  client: pg.ClientBase,
  migrationsDir: string,
  names: string[],
): Promise<void> {
  await client.query(HISTORY_TABLE);
  const applied = await appliedMigrations(client);
  if (applied.some((name) => !names.includes(name)))
    throw new Error('A newer Stacklease has upgraded this database, so run that version or later.');
  for (const name of names.filter((name) => !applied.includes(name))) {
    const script = await readFile(join(migrationsDir, name, 'migration.sql'), 'utf8');
    await client.query(script);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), sha256(script), name],
    );
  }
}
