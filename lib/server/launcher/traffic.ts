import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { newId } from '@/lib/server/core/ids';
import { withLogContext } from '@/lib/server/core/log-context';
import { gauge, httpSeconds } from '@/lib/server/core/metrics';
import { MONITOR_PATHS } from './monitor';
import { routeLabel } from './route-label';

const ID_HEADER = 'x-request-id';
const METHODS = ['GET', 'HEAD', 'PUT', 'POST', 'DELETE'];
/** These come every few seconds, or by the dozen. */
const UNLOGGED = ['asset', '/api/health', ...Object.values(MONITOR_PATHS)];
/** What nginx logs for a client that left before its answer. */
const CLIENT_LEFT = 499;

const isStream = (response: ServerResponse) =>
  String(response.getHeader('content-type')).startsWith('text/event-stream');

/** The requests under way: it names, times and logs each, and sees them out at the end. */
export class Traffic {
  private readonly open = new Set<ServerResponse>();

  constructor(
    private readonly log: Logger,
    private readonly isBehindProxy: boolean,
  ) {
    const streams = () => [...this.open].filter(isStream).length;
    gauge('streams_open', 'Event streams that are open.', streams);
    gauge('http_requests_open', 'Other requests under way.', () => this.open.size - streams());
  }

  admit(request: IncomingMessage, response: ServerResponse, serve: () => void): void {
    const requestId = this.idOf(request);
    const route = routeLabel(request.url ?? '');
    const method = METHODS.find((each) => each === request.method) ?? 'other';
    const startedAt = performance.now();
    response.setHeader(ID_HEADER, requestId);
    this.open.add(response);
    response.once('close', () => {
      this.open.delete(response);
      const ms = performance.now() - startedAt;
      const status = response.headersSent ? response.statusCode : CLIENT_LEFT;
      if (!isStream(response))
        httpSeconds.observe({ method, route, status: `${Math.floor(status / 100)}xx` }, ms / 1000);
      if (!UNLOGGED.includes(route))
        this.log.info({ requestId, method, route, status, ms: Math.round(ms) }, 'A request ended');
    });
    withLogContext({ requestId }, serve);
  }

  /** Waits for the requests. Streams are ended cleanly, on which their clients resume elsewhere. */
  async drain(limitMs: number): Promise<void> {
    const deadline = performance.now() + limitMs;
    while (this.open.size > 0 && performance.now() < deadline) {
      for (const response of this.open) {
        if (!response.headersSent) response.setHeader('connection', 'close');
        // Next may write one more message before it hears of the end.
        else if (isStream(response) && !response.writableEnded)
          response.on('error', () => {}).end();
      }
      await sleep(20);
    }
    if (this.open.size > 0) this.log.warn({ count: this.open.size }, 'Requests were cut off');
  }

  /** A proxy's own id is kept, so that one search finds a request in both logs. */
  private idOf({ headers }: IncomingMessage): string {
    const given = this.isBehindProxy && headers[ID_HEADER];
    return typeof given === 'string' && /^[\w-]{8,64}$/.test(given) ? given : newId('req');
  }
}
