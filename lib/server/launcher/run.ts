import { pino } from 'pino';
import type { AdminToken } from '@/lib/server/auth/authenticate';
import { newSecret } from '@/lib/server/core/ids';
import { logContext } from '@/lib/server/core/log-context';
import { tidyEmbeddedDatabase, UPKEEP_INTERVAL_MS } from '@/lib/server/db/embedded/upkeep';
import { shareRuntime } from '@/lib/server/http/runtime';
import { resumeAfterRestart } from '@/lib/server/jobs/sweeps';
import { startWorker } from '@/lib/server/jobs/worker';
import type { Runtime } from '@/lib/server/services/context';
import { rotateKey } from '@/lib/server/services/installation/rotate-key';
import { noticeRestore } from '@/lib/server/services/leases/restore';
import { builtInSimulator } from './built-in-simulator';
import { greet } from './greeting';
import { startHeartbeat } from './heartbeat';
import { localUrl } from './listen';
import { Monitor } from './monitor';
import { openMonitorServer } from './monitor-server';
import { ownFiles } from './package-files';
import { remindAtStart, remindAtStop } from './reminders';
import { openRuntime } from './runtime';
import { misspeltSettings, readSettings, type Settings } from './settings';
import { Shutdown } from './shutdown';
import { claimStorage } from './storage';
import { openWebServer } from './web-server';

export interface RunOptions {
  only?: 'web' | 'worker';
  dev?: boolean;
  /** Replaces the secret in the data folder. */
  rotatesKey?: boolean;
}

/** Runs the portal until a signal comes. If it cannot start, it says why in a sentence and exits. */
export async function runPortal(options: RunOptions): Promise<{ url: string | null }> {
  const settings = readSettings(process.env);
  if (options.only && !settings.databaseUrl) {
    throw new Error(
      'The embedded database serves one process, so set DATABASE_URL to use --only, or leave --only out.',
    );
  }
  const shutdown = new Shutdown();
  const url = await start(settings, options, shutdown).catch((error: Error) =>
    shutdown.exit(1, error.message),
  );
  return { url: url ?? null };
}

/** Gives its address, unless it is only a worker. */
async function start(
  settings: Settings,
  { only, dev = false, rotatesKey = false }: RunOptions,
  shutdown: Shutdown,
): Promise<string | void> {
  const files = ownFiles();
  // Pino adds each line's own fields to what the mixin gives, so that must be a copy.
  const log = pino(
    { level: settings.logLevel, mixin: () => ({ ...logContext() }) },
    process.stderr,
  );
  for (const warning of misspeltSettings(process.env)) log.warn(warning);
  // graphile-worker does not await a wake-up's removal, which fails when Postgres restarts.
  process.on('unhandledRejection', (error) => log.error({ err: error }, 'Unawaited work failed'));
  const embedded = !settings.databaseUrl;
  const storage = await claimStorage(settings, files, rotatesKey);
  shutdown.add(storage.close);
  const monitor = new Monitor(shutdown, settings.metricsToken);
  const web = only === 'worker' ? undefined : await openWebServer(settings, monitor, log);
  if (settings.monitorPort) await openMonitorServer(monitor, settings.host, settings.monitorPort);
  const publicUrl = settings.publicUrl ?? web?.url ?? localUrl(settings.host, settings.port);
  process.env.NEXTAUTH_URL = publicUrl;

  const onCrash = (error: Error) =>
    shutdown.exit(
      1,
      `The embedded database stopped (${error.message}), so start Stacklease again.`,
    );
  const [databaseUrl, webHandler] = await Promise.all([
    storage.open(onCrash),
    web?.load(files, dev),
  ]);

  const simulator = builtInSimulator(settings);
  shutdown.add(simulator.close);
  const cliToken = newSecret();
  const adminTokens: AdminToken[] = embedded ? [{ token: cliToken, via: 'local_cli' }] : [];
  if (settings.bootstrapToken)
    adminTokens.push({ token: settings.bootstrapToken, via: 'bootstrap_token' });

  const { runtime, pool } = await openRuntime({
    databaseUrl,
    secret: storage.secret,
    otherSecret: storage.otherSecret,
    rates: settings.rates,
    publicUrl,
    adminTokens,
    findSimulator: simulator.find,
    simulatorSpeed: settings.simulatorSpeed,
    allowedAddresses: settings.allowedAddresses,
    embedded,
    files,
    log,
    shutdown,
  });

  if (runtime.keyring.otherKeyId) {
    const count = await rotateKey(runtime, runtime.keyring.otherKeyId);
    await storage.forgetOtherSecret?.();
    console.log(
      `Nothing is encrypted under the other secret now. Values encrypted anew: ${count}.`,
    );
  }
  if (embedded) {
    await Promise.all([simulator.find(), resumeAfterRestart(runtime.db)]);
    shutdown.add(keepTidy(runtime));
  }
  await noticeRestore(runtime, await storage.stamp?.());
  await remindAtStart(runtime.db);
  const works = only !== 'web';
  if (works) shutdown.add((await startWorker(runtime, pool, settings)).stop);
  shutdown.add(await startHeartbeat(runtime, { serves: only !== 'worker', works }));
  monitor.markStarted(runtime, pool);
  if (!web || !webHandler) return console.log('The Stacklease worker is running.');

  shareRuntime(runtime);
  web.serve(webHandler);
  shutdown.drainFirst(web.close);
  if (embedded) shutdown.add(() => remindAtStop(runtime.db));
  storage.announce?.({ url: web.url, token: cliToken });
  await greet(runtime, embedded ? settings.dataDir : undefined);
  return publicUrl;
}

function keepTidy({ db, log }: Runtime): () => void {
  const timer = setInterval(() => {
    tidyEmbeddedDatabase(db).catch((error: unknown) =>
      log.warn({ err: error }, 'Tidying the database failed'),
    );
  }, UPKEEP_INTERVAL_MS);
  return () => clearInterval(timer);
}
