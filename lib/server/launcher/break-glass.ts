import { hostname } from 'node:os';
import type { SignInLink } from '@/lib/contracts/principals';
import { createKeyring } from '@/lib/server/core/keyring';
import { createDb, createPool } from '@/lib/server/db/client';
import { migrate } from '@/lib/server/db/migrate';
import { breakGlass } from '@/lib/server/services/sign-in/break-glass';
import { checkDatabase } from './check-database';
import { localUrl } from './listen';
import { ownFiles } from './package-files';
import { readSettings } from './settings';
import { claimStorage } from './storage';
import { requireDatabase } from './visit-database';

/** Writes an admin's link straight into the database, so it needs no token, provider or running portal. */
export async function breakGlassLink(): Promise<SignInLink> {
  const settings = readSettings(process.env);
  requireDatabase(settings);
  const files = ownFiles();
  const storage = await claimStorage(settings, files, false);
  try {
    const url = await storage.open(() => {});
    const pool = createPool(url, () => {});
    const db = createDb(pool);
    try {
      await checkDatabase(pool, url);
      // On a server, processes of the version before may still be using the database.
      if (!settings.databaseUrl) await migrate(pool, files.migrations);
      const installation = await db.installation.findFirstOrThrow().catch((cause: unknown) => {
        throw new Error(
          'This version of Stacklease has not run on that database, so check DATABASE_URL.',
          { cause },
        );
      });
      const keyring = createKeyring(storage.secret, storage.otherSecret);
      if (![keyring.keyId, keyring.otherKeyId].includes(installation.keyId))
        throw new Error(
          'This database was set up with another secret, so set STACKLEASE_SECRET as the portal has it.',
        );
      const publicUrl = settings.publicUrl ?? localUrl(settings.host, settings.port);
      const by = { user: process.env.SUDO_USER ?? process.env.USER ?? '', machine: hostname() };
      return await breakGlass({ db, keyring, publicUrl, installation }, by);
    } finally {
      await db.$disconnect();
      await pool.end();
    }
  } finally {
    await storage.close();
  }
}
