import type pg from 'pg';
import { checksOf, type Check } from '@/lib/domain/check-up/check';
import { counted } from '@/lib/domain/words';
import { isStacklease, tablesIn } from '@/lib/server/db/backup/catalog';
import { appliedMigrations, migrationsIn } from '@/lib/server/db/migrate';
import { ownFiles } from './package-files';
import { readSettings, type Settings } from './settings';
import { hasDatabase, keyIdsOf } from './storage';
import { visitDatabase, withClient } from './visit-database';

/** Whether a portal with this machine's settings could start. For when there is none to ask. */
export async function examineStorage(): Promise<Check[]> {
  let settings: Settings;
  try {
    settings = readSettings(process.env);
  } catch (error) {
    const remedy = 'Correct that environment variable, or unset it.';
    return [checksOf('settings').failed((error as Error).message, remedy)];
  }
  if (!hasDatabase(settings)) return [];
  const { passed, failed } = checksOf('database');
  try {
    const checks = await visitDatabase(settings, { beside: true }, (pool) =>
      withClient(pool, (client) => examine(client, settings)),
    );
    const valid = checksOf('settings').passed("This shell's settings are valid.");
    return [valid, passed('The database answers.'), ...checks];
  } catch (error) {
    // The launcher's errors say what is wrong, and then what to do.
    const [fault = '', remedy = "look at the database's own log."] = (error as Error).message.split(
      ', so ',
    );
    return [failed(fault.replace(/\.?$/, '.'), remedy.charAt(0).toUpperCase() + remedy.slice(1))];
  }
}

async function examine(client: pg.ClientBase, settings: Settings): Promise<Check[]> {
  if (!isStacklease(await tablesIn(client, 'public'))) {
    const remedy = 'Start the portal, which sets it up, or check DATABASE_URL.';
    return [checksOf('migrations').warning('Stacklease has not run on this database.', remedy)];
  }
  const { rows } = await client.query<{ keyId: string }>('SELECT "keyId" FROM "Installation"');
  const keyIds = await keyIdsOf(settings);
  return [
    checkMigrations(await appliedMigrations(client), await migrationsIn(ownFiles().migrations)),
    ...rows.map(({ keyId }) => checkKey(keyId, keyIds)),
  ];
}

function checkMigrations(applied: string[], known: string[]): Check {
  const { passed, warning, failed } = checksOf('migrations');
  if (applied.some((name) => !known.includes(name)))
    return failed('A newer Stacklease has upgraded this database.', 'Run that version or later.');
  if (applied.length === known.length) return passed(`All ${known.length} migrations are applied.`);
  return warning(
    `The database lacks ${counted(known.length - applied.length, 'migration')} of this version.`,
    'Run "stacklease backup FILE", and then start the portal, which applies them.',
  );
}

function checkKey(keyId: string, keyIds: string[]): Check {
  const { passed, failed } = checksOf('key');
  if (keyIds.includes(keyId)) return passed(`The secret gives the database's key, ${keyId}.`);
  return failed(
    `The database is under the key ${keyId}, and ${keyIds.length > 0 ? 'the secret here is another' : 'there is no secret here'}.`,
    "Set STACKLEASE_SECRET as the portal had it, or restore the data folder's file called secret.",
  );
}
