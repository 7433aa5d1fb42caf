import { NextResponse, type NextRequest } from 'next/server';
import type { z } from 'zod';
import { collectLoginSchema, endLoginSchema, startLoginSchema } from '@/lib/contracts/cli-logins';
import { acceptInvitationSchema } from '@/lib/contracts/invitations';
import { Refusal } from '@/lib/server/core/errors';
import { collectLogin } from '@/lib/server/services/cli-logins/collect';
import { endLogin } from '@/lib/server/services/cli-logins/end';
import { startLogin } from '@/lib/server/services/cli-logins/start';
import type { Runtime } from '@/lib/server/services/context';
import { acceptInvitation } from '@/lib/server/services/invitations/accept';
import { readJsonBody } from './body';
import { isOwnOrigin, visitOf } from './caller';
import { ADDRESS_HEADER } from './client-address';
import { parseWith } from './parse';
import { asRefusal, problemResponse } from './problem';
import { currentRuntime } from './runtime';
import { setSession } from './sign-in-cookies';

const MAX_BODY_BYTES = 2 ** 18;

const json = (answer: object) =>
  NextResponse.json(answer, { headers: { 'cache-control': 'no-store' } });

/** Makes a handler that needs no sign-in, and so counts against the caller's address. */
function openRoute<Schema extends z.ZodType>(
  schema: Schema,
  serve: (runtime: Runtime, body: z.output<Schema>, headers: Headers) => Promise<Response>,
) {
  return async (request: NextRequest): Promise<Response> => {
    const runtime = currentRuntime();
    try {
      await runtime.limits.countSignIn(request.headers);
      const body = parseWith(schema, await readJsonBody(request, MAX_BODY_BYTES));
      return await serve(runtime, body as z.output<Schema>, request.headers);
    } catch (error) {
      return problemResponse(await asRefusal(runtime, error));
    }
  };
}

export const serveInvitation = openRoute(acceptInvitationSchema, async (runtime, body, headers) => {
  // Another site could otherwise sign a visitor in to an account of its own making.
  if (!isOwnOrigin(runtime, headers))
    throw new Refusal('forbidden', 'An invitation is accepted on its own page.');
  const response = json({});
  setSession(runtime, response, await acceptInvitation(visitOf(runtime, headers), body));
  return response;
});

export const serveLoginStart = openRoute(startLoginSchema, async (runtime, body, headers) =>
  json(await startLogin(runtime, body, headers.get(ADDRESS_HEADER) ?? '')),
);

export const serveLoginToken = openRoute(collectLoginSchema, async (runtime, { secret }) =>
  json(await collectLogin(runtime, secret)),
);

export const serveLoginEnd = openRoute(endLoginSchema, async (runtime, { token }) => {
  await endLogin(runtime, token);
  return json({});
});
