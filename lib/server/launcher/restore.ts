import type { Readable } from 'node:stream';
import type pg from 'pg';
import { counted } from '@/lib/domain/words';
import { asActor } from '@/lib/server/core/actor';
import { recordAudit } from '@/lib/server/db/audit';
import { isStacklease, tablesIn } from '@/lib/server/db/backup/catalog';
import { newerBackup, readBackup, type Header } from '@/lib/server/db/backup/format';
import { clearStage, stage, unstaging } from '@/lib/server/db/backup/stage';
import { createDb, type Tx } from '@/lib/server/db/client';
import { MIGRATION_LOCK, migrationsIn } from '@/lib/server/db/migrate';
import { holdExpiry } from '@/lib/server/services/leases/hold';
import { ownFiles } from './package-files';
import { readSettings, type Settings } from './settings';
import { keyIdsOf } from './storage';
import { visitDatabase, withClient } from './visit-database';

const SWAP_TIMEOUT_MS = 120_000;

export interface RestoreOptions {
  /** Drops the installation that is there. */
  replace?: boolean;
  /** Goes on although others are connected. */
  force?: boolean;
}

export type Restored = Awaited<ReturnType<typeof restore>>;

/** Until its last transaction, the database's own tables are not touched. */
export async function restore(file: Readable, { replace = false, force = false }: RestoreOptions) {
  const settings = readSettings(process.env);
  const { migrations } = ownFiles();
  const backup = await readBackup(file);
  const { header } = backup;
  const known = await migrationsIn(migrations);
  if (header.migrations.some((name) => !known.includes(name))) throw newerBackup(header.version);
  await requireKey(settings, header);

  return visitDatabase(settings, { beside: false }, (pool) =>
    withClient(pool, async (client) => {
      await claim(client, force);
      const replaces = await isOccupied(client, replace);
      try {
        const staged = await stage(client, migrations, backup);
        const statements = await unstaging(client, replaces);
        const swap = async (tx: Tx) => {
          for (const statement of statements) await tx.$executeRawUnsafe(statement);
          await recordRestore(tx, header);
        };
        await createDb(pool).$transaction(swap, { timeout: SWAP_TIMEOUT_MS });
        const { madeAt, installationId, keyId } = header;
        return { madeAt, installationId, keyId, ...staged, replaced: replaces };
      } catch (error) {
        // If the connection is what failed, the next restore clears the stage.
        const tidied = client.query('ROLLBACK').then(() => clearStage(client));
        await tidied.catch(() => {});
        throw error;
      }
    }),
  );
}

async function requireKey(settings: Settings, { keyId }: Header): Promise<void> {
  const keyIds = await keyIdsOf(settings);
  if (keyIds.includes(keyId)) return;
  const fault = keyIds.length > 0 ? 'the secret here is another' : 'there is no secret here';
  const remedy =
    settings.databaseUrl || settings.secret
      ? "Set STACKLEASE_SECRET as the old portal had it, or to the text of the file called secret in that portal's data folder."
      : `Copy the file called secret from the old portal's data folder into ${settings.dataDir}, or set STACKLEASE_SECRET as that portal had it.`;
  throw new Error(`The backup needs the key ${keyId}, and ${fault}. ${remedy}`);
}

/** Once the lock is held, a portal that starts waits for the restore to end. */
async function claim(client: pg.ClientBase, force: boolean): Promise<void> {
  await client.query('SET statement_timeout = 0');
  const { rows } = await client.query<{ locked: boolean; others: number }>(`
    SELECT pg_try_advisory_lock(${MIGRATION_LOCK}) AS locked, count(*)::int AS others
    FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
      AND (application_name = 'stacklease' OR usename = current_user AND backend_type = 'client backend')`);
  const [{ locked, others }] = rows as [(typeof rows)[number]];
  if (!locked)
    throw new Error('Another restore or an upgrade is under way there, so wait for it to end.');
  if (others > 0 && !force)
    throw new Error(
      `The database is in use, by ${counted(others, 'other connection')}. Stop every Stacklease process first. If what remains is only a pooler or a shell, add --force.`,
    );
}

async function isOccupied(client: pg.ClientBase, mayReplace: boolean): Promise<boolean> {
  const tables = await tablesIn(client, 'public');
  if (tables.length === 0) return false;
  if (!isStacklease(tables))
    throw new Error(
      `The database has tables that are not Stacklease's, such as ${tables[0]?.name}, so point DATABASE_URL at an empty one.`,
    );
  if (mayReplace) return true;
  throw new Error(
    'The database already holds a portal. Add --replace to delete all of that, or restore into an empty one.',
  );
}

async function recordRestore(tx: Tx, { installationId, madeAt, version }: Header): Promise<void> {
  const system = await tx.principal.findFirstOrThrow({ where: { kind: 'system' } });
  const actor = asActor(system, 'system');
  const subject = { id: installationId, name: actor.name };
  await recordAudit(tx, actor, 'installation.restore', subject, { madeAt, version });
  await holdExpiry(tx, { actor }, 'restore');
  // Or the next start would notice the restore, and tell the admins a second time.
  await tx.installation.updateMany({ data: { fingerprint: null } });
  await tx.process.deleteMany();
}
