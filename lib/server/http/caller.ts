import type { NextRequest } from 'next/server';
import { actorOfSession, actorOfToken, cookieName } from '@/lib/server/auth/authenticate';
import type { Visitor } from '@/lib/server/auth/visitor';
import type { Actor } from '@/lib/server/core/actor';
import { Refusal } from '@/lib/server/core/errors';
import type { Runtime } from '@/lib/server/services/context';
import { ADDRESS_HEADER } from './client-address';

/** Who sent an API request, by its token or else its cookie. */
export async function callerOf(runtime: Runtime, request: NextRequest): Promise<Actor> {
  const token = /^Bearer +(.+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
  if (token) {
    const actor = await actorOfToken(runtime, token.trim());
    if (!actor)
      throw new Refusal(
        'unauthenticated',
        'This token is not known here, has expired or has been revoked.',
      );
    if (actor.token?.scope === 'read' && !['GET', 'HEAD'].includes(request.method))
      throw new Refusal(
        'forbidden',
        'This token has the scope "read", which allows only GET. Its owner or an admin can make one with a wider scope.',
      );
    return actor;
  }

  const session = request.cookies.get(cookieName(runtime, 'session'))?.value;
  const actor = session && (await actorOfSession(runtime, session));
  if (!actor)
    throw new Refusal('unauthenticated', 'Sign in, or send "Authorization: Bearer TOKEN".');
  if (request.method !== 'GET' && !isOwnOrigin(runtime, request.headers)) {
    throw new Refusal(
      'forbidden',
      "A change made with a cookie must come from the portal's own pages.",
    );
  }
  return actor;
}

export function visitOf(runtime: Runtime, headers: Headers): Runtime & Visitor {
  return { ...runtime, address: headers.get(ADDRESS_HEADER) };
}

/** Goes by the Host header, since Next rewrites the host in the request's URL. */
export function isOwnOrigin({ publicUrl }: Runtime, headers: Headers): boolean {
  const origin = headers.get('origin') ?? '';
  return (
    origin === publicUrl || origin === `${new URL(publicUrl).protocol}//${headers.get('host')}`
  );
}
