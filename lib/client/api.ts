import type { z } from 'zod';
import type { Page } from '@/lib/contracts/common';
import {
  API_PREFIX,
  endpoints,
  mediaTypeOf,
  type Endpoint,
  type Endpoints,
} from '@/lib/contracts/endpoints';
import { foreignAnswer, refusal, unreachable } from './error';

/** The browser needs neither: it calls its own origin, with its cookie. */
export interface Connection {
  baseUrl?: string;
  token?: string;
  send?: typeof fetch;
}

type RequestOf<E> = (E extends { params: infer S } ? { params: z.input<S> } : unknown) &
  (E extends { query: infer S } ? { query?: z.input<S> } : unknown) &
  (E extends { body: infer S } ? { body: z.input<S> } : unknown) & { signal?: AbortSignal };

/** The answer of a download or a stream is its `Response`; `streams.ts` reads the latter. */
type AnswerOf<E> = E extends { response: infer S } ? z.output<S> : Response;

export type Api = {
  [Name in keyof Endpoints]: Endpoints[Name] extends { params: unknown }
    ? (request: RequestOf<Endpoints[Name]>) => Promise<AnswerOf<Endpoints[Name]>>
    : (request?: RequestOf<Endpoints[Name]>) => Promise<AnswerOf<Endpoints[Name]>>;
};

interface AnyRequest {
  params?: Record<string, string>;
  query?: Record<string, string | number | undefined>;
  body?: unknown;
  signal?: AbortSignal;
}

/** A method per endpoint. Each throws an `ApiError` when refused. */
export function createApi(connection: Connection = {}): Api {
  const methods = Object.entries<Endpoint>(endpoints).map(([name, endpoint]) => [
    name,
    (request: AnyRequest = {}) => call(connection, endpoint, request),
  ]);
  return Object.fromEntries(methods) as Api;
}

export async function allPages<Item>(
  readPage: (cursor: string | undefined) => Promise<Page<Item>>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await readPage(cursor);
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return items;
}

async function call(
  { baseUrl = '', token, send = fetch }: Connection,
  endpoint: Endpoint,
  request: AnyRequest,
) {
  const headers = new Headers();
  if (token) headers.set('authorization', `Bearer ${token}`);
  if (endpoint.body) headers.set('content-type', 'application/json');
  const lostConnection = (cause: unknown) => {
    throw request.signal?.aborted ? cause : unreachable(baseUrl, cause);
  };

  const response = await send(baseUrl + pathOf(endpoint, request), {
    method: endpoint.method,
    headers,
    body: endpoint.body ? JSON.stringify(request.body) : undefined,
    signal: request.signal,
  }).catch(lostConnection);

  if (!response.ok) throw await refusal(response).catch(lostConnection);
  if (!response.headers.get('content-type')?.startsWith(mediaTypeOf(endpoint)))
    throw foreignAnswer(response);
  return endpoint.response ? response.json().catch(lostConnection) : response;
}

export function pathOf(endpoint: Endpoint, { params = {}, query = {} }: AnyRequest): string {
  const path = endpoint.path.replace(/\{(\w+)\}/g, (_, name: string) =>
    encodeURIComponent(params[name] ?? ''),
  );
  const search = new URLSearchParams(
    Object.entries(query).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, `${value}`]],
    ),
  ).toString();
  return API_PREFIX + path + (search && `?${search}`);
}
