import { isDeepStrictEqual } from 'node:util';
import pg from 'pg';
import { readSettings } from '@/lib/server/launcher/settings';
import { startSimulator } from '@/lib/simulator';
import { ON_SERVER, rowsOf } from './database';
import { noteKept } from './kept-portals';
import { startPortal, type Portal, type PortalOptions } from './portal';
import { freePort } from './processes';

/** Any other is one file's own, so no second file could use its portal. */
const SHARED_SETTINGS = [
  'STACKLEASE_SIMULATOR_SPEED',
  'STACKLEASE_ALLOW_ADDRESSES',
  'AWS_ACCESS_KEY_ID',
  'AWS_SECRET_ACCESS_KEY',
];

/** The portal that this worker's last file handed back. */
let spare: Awaited<ReturnType<typeof startReusable>> | undefined;

/**
 * Like `startPortal`, but on the Postgres server `stop` keeps the process for the worker's next
 * file, which finds the database as installed and the simulator empty. Starting a portal and
 * warming it up costs more than most files' tests do.
 */
export async function borrowPortal({ env = {} }: PortalOptions = {}): Promise<Portal> {
  const isShared = Object.keys(env).every((name) => SHARED_SETTINGS.includes(name));
  if (!ON_SERVER || !isShared) return startPortal({ env });

  const last = spare;
  spare = undefined;
  const fits = last && isDeepStrictEqual(last.env, env) && last.portal.isInFirstRun();
  // Once more, for whatever was under way when it was handed back.
  await (fits ? last.reset() : last?.stop());
  const lent = fits ? last : await startReusable(env);

  const printedBefore = fits ? lent.portal.output().length : 0;
  return {
    ...lent.portal,
    output: () => lent.portal.output().slice(printedBefore),
    async stop() {
      if (spare || !lent.portal.isInFirstRun()) return lent.stop();
      await lent.reset();
      spare = lent;
    },
  };
}

async function startReusable(env: PortalOptions['env']) {
  const { simulatorSpeed, simulatorJitter: jitter } = readSettings(env);
  const options = { port: await freePort(), speed: simulatorSpeed, jitter };
  // The portal's own simulator could not be emptied.
  let simulator = await startSimulator(options);
  const started = await startPortal({ env: { ...env, STACKLEASE_SIMULATOR_URL: simulator.url } });
  // A new connection costs Postgres more than most statements do.
  const pool = new pg.Pool({ connectionString: started.databaseUrl }).on('error', () => {});
  const portal = { ...started, sql: (text: string) => rowsOf(pool, text) };
  const forget = noteKept(portal);
  const restoreRows = await rememberRows(portal);
  return {
    env,
    portal,
    async reset() {
      await simulator.close();
      simulator = await startSimulator(options);
      await restoreRows();
    },
    async stop() {
      forget();
      await pool.end();
      await portal.stop();
      await simulator.close();
    },
  };
}

const LOCK_NOT_AVAILABLE = '55P03';

/** Gives a function that puts every table back as it is now. */
async function rememberRows({ sql }: Portal): Promise<() => Promise<void>> {
  const rows = await sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  const tables = rows.map(({ tablename }) => `"${tablename}"`);
  const copies = tables.map((name) => `CREATE TABLE installed.${name} AS TABLE ${name}`);
  await sql(['CREATE SCHEMA installed', ...copies].join(';'));

  // In one statement, foreign keys are checked only after all the rows are in, or out.
  const inserts = tables.map((name) => `${name} AS (INSERT INTO ${name} TABLE installed.${name})`);
  // TRUNCATE would make a new file for every table and index.
  const deletes = tables.map((name) => `${name} AS (DELETE FROM ${name})`);
  const script = `
    -- Giving up early keeps the portal's own transactions from being the victims of a deadlock.
    SET LOCAL lock_timeout = '100ms';
    LOCK ${tables};
    ALTER TABLE "AuditEntry" DISABLE TRIGGER USER;
    WITH ${deletes} SELECT;
    WITH ${inserts} SELECT;
    ALTER TABLE "AuditEntry" ENABLE TRIGGER USER;
    -- The portal forgets what it has read from a target when the target changes.
    UPDATE "Target" SET "createdAt" = now()`;
  return async function restore() {
    await sql(script).catch((error) =>
      error.code === LOCK_NOT_AVAILABLE ? restore() : Promise.reject(error),
    );
  };
}
