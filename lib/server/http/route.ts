import { Readable } from 'node:stream';
import { NextRequest } from 'next/server';
import type { z } from 'zod';
import type { Endpoint } from '@/lib/contracts/endpoints';
import { MAX_BODY_BYTES } from '@/lib/contracts/limits';
import {
  callerContext,
  type Context,
  type Download,
  type Runtime,
  type Saved,
} from '@/lib/server/services/context';
import type { Watch } from '@/lib/server/services/environments/watch';
import { readJsonBody } from './body';
import { callerOf } from './caller';
import { withClient } from './client';
import { eventStream } from './event-stream';
import { parseWith } from './parse';
import { asRefusal, problemResponse } from './problem';
import { auditRefusedRequest, isNotable } from './refusals';
import { currentRuntime } from './runtime';

type Parsed<E extends Endpoint> = {
  [Part in 'params' | 'query' | 'body']: E extends Record<Part, infer Schema>
    ? z.output<Schema>
    : undefined;
};

type Answer<E> = E extends { response: infer Schema }
  ? z.output<Schema> | Saved<z.output<Schema>>
  : E extends { download: string }
    ? Download
    : Watch;

/** Makes a route handler that signs the caller in, parses the request, renders the answer and audits a refusal. */
export function route<E extends Endpoint>(
  endpoint: E,
  serve: (context: Context, request: Parsed<E>) => Answer<E> | Promise<Answer<E>>,
) {
  return async (
    request: NextRequest,
    { params }: { params: Promise<object> },
  ): Promise<Response> => {
    const runtime = currentRuntime();
    let context: Context | undefined;
    try {
      const actor = await runtime.limits.admit(request.headers, () => callerOf(runtime, request));
      context = callerContext(runtime, await withClient(runtime, actor, request.headers));
      const body =
        endpoint.body && (await readJsonBody(request, endpoint.maxBodyBytes ?? MAX_BODY_BYTES));
      const answer = await serve(context, {
        params: parseWith(endpoint.params, await params),
        query: parseWith(endpoint.query, queryOf(request)),
        body: parseWith(endpoint.body, body),
      } as Parsed<E>);
      if (endpoint.download) return file(endpoint.download, answer as Download);
      return endpoint.response
        ? json(endpoint, answer as object)
        : stream(context, request, answer as Watch);
    } catch (error) {
      const refusal = await asRefusal(runtime, error);
      if (isNotable(endpoint, refusal)) {
        try {
          context ??= await contextAsReader(runtime, request);
          await auditRefusedRequest(context, endpoint, { ...(await params) }, refusal);
        } catch (err) {
          runtime.log.error({ err }, 'A refusal could not be written to the audit log');
        }
      }
      return problemResponse(refusal);
    }
  };
}

/** A write with a read-only token, or from a foreign page, is refused before its caller is known. */
async function contextAsReader(runtime: Runtime, { url, headers }: NextRequest): Promise<Context> {
  const actor = await callerOf(runtime, new NextRequest(url, { headers }));
  return callerContext(runtime, await withClient(runtime, actor, headers));
}

function queryOf({ nextUrl, headers }: NextRequest): Record<string, string> {
  const given = [...nextUrl.searchParams].filter(([, value]) => value !== '');
  // An EventSource that reconnects repeats its first URL, so its header is the newer of the two.
  const lastEventId = headers.get('last-event-id');
  return { ...Object.fromEntries(given), ...(lastEventId && { after: lastEventId }) };
}

function json({ statuses }: Endpoint, answer: object | Saved<unknown>): Response {
  const headers = { 'cache-control': 'no-store' };
  return 'saved' in answer
    ? Response.json(answer.saved, { status: answer.created ? 201 : 200, headers })
    : Response.json(answer, { status: statuses?.[0] ?? 200, headers });
}

function file(type: string, { name, chunks }: Download): Response {
  const body = Readable.toWeb(Readable.from(chunks, { objectMode: false })) as ReadableStream;
  const headers = {
    'content-type': `${type}; charset=utf-8`,
    'content-disposition': `attachment; filename="${name}"`,
    'cache-control': 'no-store',
  };
  return new Response(body, { headers });
}

function stream(context: Context, request: NextRequest, watch: Watch): Response {
  return eventStream(watch, request, {
    stillAllowed: async () => (await callerOf(context, request)).role === context.actor.role,
    onError: (error) => context.log.warn({ err: error }, 'A stream ended early'),
  });
}
