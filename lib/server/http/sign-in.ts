import NextAuth from 'next-auth';
import type { NextRequest } from 'next/server';
import { authOptions } from '@/lib/server/auth/options';
import { Refusal } from '@/lib/server/core/errors';
import { visitOf } from './caller';
import { asRefusal, problemResponse } from './problem';
import { currentRuntime } from './runtime';

/** Its forms hold a token and an address, and nobody need be signed in to send one. */
const MAX_FORM_BYTES = 8192;

export async function serveSignIn(
  request: NextRequest,
  context: { params: Promise<{ nextauth: string[] }> },
): Promise<Response> {
  const runtime = currentRuntime();
  try {
    await runtime.limits.countSignIn(request.headers);
  } catch (error) {
    return problemResponse(await asRefusal(runtime, error));
  }
  if (
    request.method === 'POST' &&
    Number(request.headers.get('content-length') ?? Infinity) > MAX_FORM_BYTES
  ) {
    return problemResponse(
      new Refusal('too_large', `A sign-in form may have at most ${MAX_FORM_BYTES} bytes.`),
    );
  }
  return (await NextAuth(
    request,
    context,
    authOptions(visitOf(runtime, request.headers)),
  )) as Response;
}
