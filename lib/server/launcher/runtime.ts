import type pg from 'pg';
import type { Logger } from 'pino';
import type { AdminToken } from '@/lib/server/auth/authenticate';
import { createAws } from '@/lib/server/aws/gateway';
import { createKeyring } from '@/lib/server/core/keyring';
import { createChangeFeed } from '@/lib/server/db/change-feed';
import { createDb, createPool } from '@/lib/server/db/client';
import { migrate } from '@/lib/server/db/migrate';
import { createHosts } from '@/lib/server/hosts';
import { createRateLimits, type Rates } from '@/lib/server/http/rate-limits';
import type { Runtime } from '@/lib/server/services/context';
import { refreshStarters } from '@/lib/server/services/blueprints/starters';
import { ensureInstalled } from '@/lib/server/services/installation/install';
import { createValidator } from '@/lib/validator/validator';
import { checkDatabase } from './check-database';
import { readStarters, type PackageFiles } from './package-files';
import type { Shutdown } from './shutdown';

export interface RuntimeOptions {
  databaseUrl: string;
  secret: string;
  otherSecret: string | undefined;
  rates: Rates;
  publicUrl: string;
  adminTokens: AdminToken[];
  findSimulator: () => Promise<string>;
  simulatorSpeed: number;
  allowedAddresses: string[];
  embedded: boolean;
  files: PackageFiles;
  log: Logger;
  shutdown: Shutdown;
}

/** Connects to the database, migrates it, and installs the portal there on first start. */
export async function openRuntime(
  options: RuntimeOptions,
): Promise<{ runtime: Runtime; pool: pg.Pool }> {
  const { databaseUrl, publicUrl, adminTokens, simulatorSpeed, files, log, shutdown } = options;
  const onError = (error: unknown) =>
    log.warn({ reason: String(error) }, 'A database connection broke');
  const pool = createPool(databaseUrl, onError);
  const db = createDb(pool);
  shutdown.add(async () => {
    await db.$disconnect();
    await pool.end();
  });
  await checkDatabase(pool, databaseUrl);
  await migrate(pool, files.migrations);

  const keyring = createKeyring(options.secret, options.otherSecret);
  const starters = await readStarters(files.starters);
  const installation = await ensureInstalled(db, keyring.keyId, () => Promise.resolve(starters));
  if (installation.keyId !== keyring.keyId && installation.keyId !== keyring.otherKeyId) {
    throw new Error(
      "This database was set up with another secret, so set STACKLEASE_SECRET as it was then (or restore the data folder's file called secret).",
    );
  }
  await refreshStarters(db, starters);

  const changes = createChangeFeed(databaseUrl, onError);
  shutdown.add(changes.close);
  const aws = createAws(db, options.findSimulator);
  const validator = createValidator({
    threadPath: files.validatorThread,
    onFailure: (error) => log.warn({ err: error }, 'A validation failed'),
  });
  shutdown.add(validator.close);
  return {
    runtime: {
      db,
      aws,
      hosts: createHosts(publicUrl, options.allowedAddresses),
      keyring,
      changes,
      validator,
      limits: createRateLimits(options.rates),
      log,
      installation,
      publicUrl,
      adminTokens,
      simulatorSpeed,
      embedded: options.embedded,
    },
    pool,
  };
}
