import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export interface Call {
  /** The action of the Query or JSON protocol, or the method and path of any other request. */
  action: string;
  params: Record<string, string>;
  body: string;
  accessKeyId: string | undefined;
  at: number;
}

export interface Reply {
  status: number;
  body: string;
  type?: string;
}

/** Answers in the cloud's place, or calls `forward`. `drop` cuts the connection without an answer. */
export type Fault = (
  call: Call,
  forward: () => Promise<Reply>,
) => Reply | 'drop' | Promise<Reply | 'drop'>;

export type FaultProxy = Awaited<ReturnType<typeof startFaultProxy>>;

export function awsError(code: string, message: string, status = 400): Reply {
  const error = `<Error><Type>Sender</Type><Code>${code}</Code><Message>${message}</Message></Error>`;
  return { status, body: `<ErrorResponse>${error}</ErrorResponse>` };
}

export function awsResult(action: string, result = ''): Reply {
  return {
    status: 200,
    body: `<${action}Response><${action}Result>${result}</${action}Result></${action}Response>`,
  };
}

export const loseTheAnswer: Fault = (_call, forward) => forward().then(() => 'drop');

/** Lets the call through, and changes the text of the answer. */
export function rewrite(change: (body: string) => string): Fault {
  return async (_call, forward) => {
    const reply = await forward();
    return { ...reply, body: change(reply.body) };
  };
}

/** Leaves out of a list of events those whose XML matches. */
export function hideEvents(pattern: RegExp): Fault {
  return rewrite((body) =>
    body.replace(/<member>.*?<\/member>/gs, (event) => (pattern.test(event) ? '' : event)),
  );
}

/** Passes calls on to a cloud on loopback, recording them and spoiling those it is told to. */
export async function startFaultProxy(cloudUrl: string) {
  const calls: Call[] = [];
  const faults = new Set<{ actions: RegExp; fault: Fault }>();

  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => Buffer.alloc(0));
    const params =
      request.method === 'POST' ? Object.fromEntries(new URLSearchParams(String(body))) : {};
    const call = {
      action:
        params.Action ??
        request.headers['x-amz-target']?.toString().split('.').at(-1) ??
        `${request.method} ${request.url}`,
      params,
      body: String(body),
      accessKeyId: /Credential=([^/]+)/.exec(request.headers.authorization ?? '')?.[1],
      at: performance.now(),
    };
    calls.push(call);

    async function forward(): Promise<Reply> {
      const { host, connection, expect, ...headers } = request.headers;
      const answer = await fetch(cloudUrl + request.url, {
        method: request.method,
        headers: headers as Record<string, string>,
        body: body.length > 0 ? body : undefined,
      });
      return { status: answer.status, body: await answer.text() };
    }

    const spoiler = [...faults].findLast(({ actions }) => actions.test(call.action));
    const reply = await Promise.resolve(spoiler ? spoiler.fault(call, forward) : forward()).catch(
      () => 'drop' as const,
    );
    if (reply === 'drop') response.destroy();
    else
      response
        .writeHead(reply.status, { 'content-type': reply.type ?? 'text/xml' })
        .end(reply.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  /** Applies a fault to the actions that match, until the function that it gives is called. */
  function spoil(actions: string, fault: Fault): () => void {
    const entry = { actions: new RegExp(`^(${actions})$`), fault };
    faults.add(entry);
    return () => faults.delete(entry);
  }

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls,
    callsTo: (action: string) => calls.filter((call) => call.action === action),
    spoil,
    /** Applies a fault to the next such call, and resolves with that call once the fault has run. */
    spoilOnce(actions: string, fault: Fault): Promise<Call> {
      return new Promise((resolve) => {
        const mend = spoil(actions, async (call, forward) => {
          mend();
          try {
            return await fault(call, forward);
          } finally {
            resolve(call);
          }
        });
      });
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Throttles whatever goes past `limit` calls in any second, and counts. */
export function capAt(proxy: FaultProxy, actions: string, limit: number) {
  const tally = { allowed: [], throttled: 0 };
  proxy.spoil(actions, ({ at }, forward) => {
    if (tally.allowed.filter((time) => at - time < 1000).length >= limit) {
      tally.throttled++;
      return awsError('Throttling', 'Rate exceeded');
    }
    tally.allowed.push(at);
    return forward();
  });
  return tally;
}
