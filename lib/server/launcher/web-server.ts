import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type createNextApp from 'next';
import type { Logger } from 'pino';
import { PAGE_HEADER } from '@/lib/domain/sign-in/paths';
import { ARRIVAL_HEADER, describeArrival } from '@/lib/server/http/arrival';
import { ADDRESS_HEADER, clientAddress } from '@/lib/server/http/client-address';
import { PATH_HEADER } from '@/lib/server/http/page-path';
import { refuseWrongMethod } from '@/lib/server/http/wrong-method';
import { applyContentPolicy } from './content-policy';
import { explainListenError, localUrl } from './listen';
import type { Monitor } from './monitor';
import type { PackageFiles } from './package-files';
import type { Settings } from './settings';
import { Traffic } from './traffic';

/** Longer than a load balancer's usual minute, which would otherwise reuse a closing connection. */
const KEEP_ALIVE_MS = 65_000;
const DRAIN_MS = 10_000;

export interface WebServer {
  url: string;
  /** Loads the Next app. It answers nothing until `serve` is called. */
  load(files: PackageFiles, dev: boolean): Promise<RequestListener>;
  serve(handler: RequestListener): void;
  /** Serves on until a load balancer has seen that it is not ready, and then finishes what it has. */
  close(): Promise<void>;
}

/** Takes the port at once, so that a clash shows before anything slow. Early requests wait. */
export async function openWebServer(
  settings: Settings,
  monitor: Monitor,
  log: Logger,
): Promise<WebServer> {
  let serve: WebServer['serve'] = () => {};
  const ready = new Promise<RequestListener>((resolve) => (serve = resolve));
  const traffic = new Traffic(log, settings.proxies > 0);
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) =>
    traffic.admit(request, response, () => {
      if (monitor.handle(request, response) || refuseWrongMethod(request, response)) return;
      void ready.then((handler) => handler(request, response));
    }),
  );
  await once(server.listen(settings.port, settings.host), 'listening').catch((error: unknown) => {
    throw explainListenError(error, settings, 'the PORT setting');
  });
  const { port } = server.address() as AddressInfo;

  return {
    url: localUrl(settings.host, port),
    serve,
    async load(files, dev) {
      const dir = dev ? files.root : files.web;
      await configureNext(dir, dev);
      // The built app carries its own copy of Next.
      const next = createRequire(join(dir, 'package.json'))('next') as typeof createNextApp;
      const app = next({ dir, dev, port, hostname: settings.host, httpServer: server });
      await (dev ? app.prepare() : withoutChatter(() => app.prepare()));
      if (!dev) logErrorsOfPages(log);
      const handle = app.getRequestHandler();
      return (request, response) => {
        const { headers, socket } = request;
        const forwardedFor = headers['x-forwarded-for']?.toString();
        headers[ADDRESS_HEADER] = clientAddress(
          socket.remoteAddress ?? '',
          forwardedFor,
          settings.proxies,
        );
        headers[ARRIVAL_HEADER] = describeArrival(headers, settings.proxies);
        headers[PAGE_HEADER] = headers.accept?.includes('text/html') ? request.url : '';
        headers[PATH_HEADER] = request.url?.split('?')[0];
        applyContentPolicy(request, response, dev);
        void handle(request, response);
      };
    },
    async close() {
      await sleep(settings.stopDelayMs);
      server.close();
      await traffic.drain(DRAIN_MS);
      server.closeAllConnections();
    },
  };
}

async function configureNext(dir: string, dev: boolean): Promise<void> {
  Object.assign(process.env, {
    NODE_ENV: dev ? 'development' : 'production',
    NEXT_TELEMETRY_DISABLED: '1',
  });
  if (dev) return;
  // This is how Next's own standalone server hands over the configuration that it was built with.
  const built = JSON.parse(
    await readFile(join(dir, '.next', 'required-server-files.json'), 'utf8'),
  ) as { config: { experimental: object } };
  // Loading every route in advance would hold up the first request, which needs only its own.
  Object.assign(built.config.experimental, { preloadEntriesOnStart: false });
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(built.config);
}

/** Next prints a page's error as a bare trace, and has no setting for that. Its `digest` is what the page shows. */
function logErrorsOfPages(log: Logger): void {
  const { error: print } = console;
  console.error = (...parts: unknown[]) => {
    const err = parts.find((part) => part instanceof Error);
    if (err) log.error({ err }, 'A page failed');
    else print(...parts);
  };
}

/** Next reports how long its configuration took to load, and has no setting to stop that. */
function withoutChatter(work: () => Promise<void>): Promise<void> {
  const { log } = console;
  console.log = () => {};
  return work().finally(() => (console.log = log));
}
