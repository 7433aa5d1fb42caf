import { once } from 'node:events';
import { createServer } from 'node:http';
import { Refusal } from '@/lib/server/core/errors';
import { writeProblem } from '@/lib/server/http/node-problem';
import { explainListenError } from './listen';
import { MONITOR_PATHS, type Monitor } from './monitor';

/** A port for health and metrics alone, which a worker would otherwise lack. It lasts as long as the process. */
export async function openMonitorServer(monitor: Monitor, host: string, port: number) {
  const paths = Object.values(MONITOR_PATHS).join(', ');
  const server = createServer((request, response) => {
    if (!monitor.handle(request, response))
      writeProblem(response, new Refusal('not_found', `This port serves only ${paths}.`));
  });
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw explainListenError(error, { host, port }, 'STACKLEASE_MONITOR_PORT');
  });
}
