import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { privateSocketDir } from '@/lib/local/data-dir';
import { takeLock } from '@/lib/local/lock';
import { takeSnapshot } from '@/lib/server/db/backup/dump';
import { version } from '@/package.json';
import { readSettings } from './settings';
import { requireDatabase, visitDatabase, withClient } from './visit-database';

export type BackedUp = Awaited<ReturnType<typeof backUp>>;

/** Needs neither the secret nor this version's migrations, so it also serves before an upgrade. */
export async function backUp(file: Writable) {
  const settings = readSettings(process.env);
  requireDatabase(settings);
  const { databaseUrl, dataDir, secret } = settings;
  // Two would share the embedded database's one session, and so their cursors.
  if (!databaseUrl && !(await takeLock(privateSocketDir(dataDir), 'backup')))
    throw new Error(`Another backup of ${dataDir} is under way, so wait for it to end.`);

  return visitDatabase(settings, { beside: true }, (pool) =>
    withClient(pool, async (client) => {
      const { header, tally, text } = await takeSnapshot(client, version, !databaseUrl);
      await pipeline(text, createGzip(), file);
      const { madeAt, installationId, keyId } = header;
      const secretFile = databaseUrl || secret ? null : `${dataDir}/secret`;
      return { madeAt, installationId, keyId, ...tally, secretFile };
    }),
  );
}
