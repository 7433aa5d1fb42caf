import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { privateSocketDir } from '@/lib/local/data-dir';
import { lockDataDir, type EmbeddedPortal } from '@/lib/local/embedded-portal';
import { createKeyring } from '@/lib/server/core/keyring';
import { startEmbeddedDatabase } from '@/lib/server/db/embedded/start';
import { existingSecrets, prepareDataDir, storedSecrets } from './data-dir';
import type { PackageFiles } from './package-files';
import type { Settings } from './settings';

/** A database and the secret that goes with it. */
export interface Storage {
  secret: string;
  /** One that is being replaced, or is about to replace it. */
  otherSecret?: string;
  /** Set where the portal keeps that itself. */
  forgetOtherSecret?: () => Promise<void>;
  /** Starts the database if it is ours to start, and gives its URL. */
  open(onCrash: (error: Error) => void): Promise<string>;
  close(): Promise<void>;
  /** Set for the embedded database: changes when its files are copied, as a restore does. */
  stamp?: () => Promise<string>;
  /** Set for the embedded database: tells the CLI on this machine where the portal is. */
  announce?: (portal: EmbeddedPortal) => void;
}

export async function claimStorage(
  settings: Settings,
  files: PackageFiles,
  rotatesKey: boolean,
): Promise<Storage> {
  const { databaseUrl, secret, otherSecret } = settings;
  if (rotatesKey && (secret ?? databaseUrl))
    throw new Error(
      "--rotate-key replaces only the data folder's own secret. Set STACKLEASE_SECRET to a new one, and STACKLEASE_OTHER_SECRET to the old.",
    );
  if (!databaseUrl) return claimEmbedded(settings, files, rotatesKey);
  if (!secret) {
    throw new Error(
      'DATABASE_URL is set, so set STACKLEASE_SECRET too, to the same long random text in every process ("openssl rand -hex 32" makes one).',
    );
  }
  return { secret, otherSecret, open: async () => databaseUrl, close: async () => {} };
}

/** The ids of the keys that a portal with these settings could decrypt with. */
export async function keyIdsOf({ databaseUrl, dataDir, secret, otherSecret }: Settings) {
  const own = secret ? [secret] : databaseUrl ? [] : await existingSecrets(dataDir);
  return [...own, ...(otherSecret ? [otherSecret] : [])].map((each) => createKeyring(each).keyId);
}

export function hasDatabase({ databaseUrl, dataDir }: Settings): boolean {
  return Boolean(databaseUrl) || existsSync(join(dataDir, 'postgres'));
}

async function claimEmbedded(
  { dataDir, secret, otherSecret }: Settings,
  files: PackageFiles,
  rotatesKey: boolean,
): Promise<Storage> {
  const database = await claimDatabaseFiles(dataDir, files);
  return {
    ...database,
    otherSecret,
    ...(secret ? { secret } : await storedSecrets(dataDir, rotatesKey)),
  };
}

/** Takes the data folder's lock, without which its database must not be opened. */
export async function claimDatabaseFiles(
  dataDir: string,
  files: PackageFiles,
): Promise<Omit<Storage, 'secret'>> {
  await prepareDataDir(dataDir);
  const lock = await lockDataDir(dataDir);
  if (!lock) {
    throw new Error(
      `Another Stacklease is already using the data folder ${dataDir}, so stop it first, or give a second portal its own STACKLEASE_DATA_DIR.`,
    );
  }
  let closeDatabase: (() => Promise<void>) | undefined;
  return {
    announce: lock.announce,
    // Postgres never writes this file again, and no tool can set the time of its last change.
    stamp: async () => String((await stat(join(dataDir, 'postgres', 'PG_VERSION'))).ctimeMs),
    async open(onCrash) {
      const { url, close } = await startEmbeddedDatabase({
        directory: join(dataDir, 'postgres'),
        socketDir: privateSocketDir(dataDir),
        threadPath: files.databaseThread,
        onCrash,
      });
      closeDatabase = close;
      return url;
    },
    async close() {
      await closeDatabase?.();
      lock.release();
    },
  };
}
