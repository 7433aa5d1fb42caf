import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { collectDefaultMetrics } from 'prom-client';
import { Refusal } from '@/lib/server/core/errors';
import { sha256 } from '@/lib/server/core/ids';
import { gauge, processMetrics } from '@/lib/server/core/metrics';
import { writeProblem } from '@/lib/server/http/node-problem';
import { databaseDown, databaseIsUp } from '@/lib/server/http/problem';
import type { Runtime } from '@/lib/server/services/context';
import { portalMetrics } from './portal-metrics';
import type { Shutdown } from './shutdown';

const DATABASE_PATIENCE_MS = 3000;

export const MONITOR_PATHS = {
  live: '/api/health/live',
  ready: '/api/health/ready',
  metrics: '/api/metrics',
};

/** Answers for liveness, readiness and metrics. It needs no Next, so it also serves a starting process, or a worker. */
export class Monitor {
  private runtime: Runtime | undefined;
  private readonly databaseUp = gauge('database_up', '1 if the database answered this scrape.');

  constructor(
    private readonly shutdown: Shutdown,
    private readonly metricsToken: string | undefined,
  ) {
    if (metricsToken) collectDefaultMetrics({ register: processMetrics });
  }

  /** Until then, the process is live but not ready. */
  markStarted(runtime: Runtime, pool: pg.Pool): void {
    this.runtime = runtime;
    gauge('database_connections', 'Connections in the pool.', () => pool.totalCount);
    gauge('database_waiting', 'Queries that wait for a connection.', () => pool.waitingCount);
  }

  /** Whether the request was one of its own. */
  handle({ url = '', headers }: IncomingMessage, response: ServerResponse): boolean {
    const answer = (work: Promise<unknown>, type = 'application/json') => {
      work.then(
        (body) =>
          response.writeHead(200, { 'content-type': type, 'cache-control': 'no-store' }).end(body),
        (refusal: Refusal) => writeProblem(response, refusal),
      );
      return true;
    };
    const ok = () => JSON.stringify({ status: 'ok' });
    const [path] = url.split('?');
    if (path === MONITOR_PATHS.live) return answer(Promise.resolve(ok()));
    if (path === MONITOR_PATHS.ready) return answer(this.requireReady().then(ok));
    if (path !== MONITOR_PATHS.metrics) return false;
    return answer(this.metrics(headers.authorization), processMetrics.contentType);
  }

  private async requireReady(): Promise<void> {
    if (this.shutdown.hasBegun) throw new Refusal('unavailable', 'This process is stopping.');
    if (!this.runtime) throw new Refusal('unavailable', 'This process is starting.');
    if (!(await inTime(databaseIsUp(this.runtime)))) throw databaseDown();
  }

  private async metrics(authorization = ''): Promise<string> {
    if (!this.metricsToken)
      throw new Refusal('not_found', 'Metrics are off, so set STACKLEASE_METRICS_TOKEN.');
    const given = /^Bearer +(.+)$/i.exec(authorization)?.[1]?.trim() ?? '';
    if (!timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(this.metricsToken))))
      throw new Refusal('unauthenticated', 'Send STACKLEASE_METRICS_TOKEN as a bearer token.');

    // The process's own metrics matter most when the database is away.
    const { db, log } = this.runtime ?? {};
    const shared =
      db &&
      (await inTime(portalMetrics(db)).catch((error: unknown) =>
        log?.warn({ reason: String(error) }, "The database's metrics could not be read"),
      ));
    this.databaseUp.set(shared ? 1 : 0);
    return `${await processMetrics.metrics()}\n${shared ?? ''}`;
  }
}

function inTime<T>(work: Promise<T>): Promise<T | undefined> {
  return Promise.race([work, sleep(DATABASE_PATIENCE_MS, undefined, { ref: false })]);
}
