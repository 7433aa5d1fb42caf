import { NextResponse, type NextRequest } from 'next/server';
import { isValidName } from '@/lib/domain/names';
import { returnPath, SIGN_IN_PAGE } from '@/lib/domain/sign-in/paths';
import type { Challenge } from '@/lib/server/auth/providers/protocol';
import { Refusal } from '@/lib/server/core/errors';
import { newSecret, sha256 } from '@/lib/server/core/ids';
import type { Runtime } from '@/lib/server/services/context';
import { finishSignIn, startSignIn } from '@/lib/server/services/sign-in/through-provider';
import { visitOf } from './caller';
import { asRefusal, problemResponse } from './problem';
import { currentRuntime } from './runtime';
import { refusalCookie, sealedCookie, setSession } from './sign-in-cookies';

const ATTEMPT_SECONDS = 15 * 60;
const MAX_REFUSAL_LENGTH = 900;

interface Attempt extends Challenge {
  next: string;
  invitation?: string;
}

/** Reached by a link, since the content policy lets no form lead to another site. */
export const serveProviderStart = providerRoute(async (runtime, name, { nextUrl }) => {
  const attempt: Attempt = {
    state: newSecret(),
    nonce: newSecret(),
    verifier: newSecret(),
    next: returnPath(nextUrl.searchParams.get('next'), runtime.publicUrl),
    invitation: nextUrl.searchParams.get('invitation')?.slice(0, 100),
  };
  try {
    const response = redirectTo(await startSignIn(runtime, name, attempt));
    attemptCookie(runtime, name, attempt.state).set(response, attempt);
    return response;
  } catch (error) {
    return turnAway(runtime, error, attempt.next);
  }
});

export const serveProviderCallback = providerRoute(async (runtime, name, request) => {
  const answer = request.nextUrl.searchParams;
  const cookie = attemptCookie(runtime, name, answer.get('state') ?? '');
  const attempt = cookie.read(request.cookies);
  if (attempt?.state !== answer.get('state'))
    return turnAway(
      runtime,
      new Refusal(
        'forbidden',
        'This sign-in took too long, or began in another browser. Try again.',
      ),
      '/',
    );
  const response = await finishSignIn(
    visitOf(runtime, request.headers),
    name,
    attempt,
    answer,
  ).then(
    (session) => {
      const onward = redirectTo(runtime.publicUrl + attempt.next);
      setSession(runtime, onward, session);
      refusalCookie(runtime).clear(onward);
      return onward;
    },
    (error: unknown) => turnAway(runtime, error, attempt.next),
  );
  cookie.clear(response);
  return response;
});

function providerRoute(
  serve: (runtime: Runtime, name: string, request: NextRequest) => Promise<Response>,
) {
  return async (
    request: NextRequest,
    { params }: { params: Promise<{ provider: string }> },
  ): Promise<Response> => {
    const runtime = currentRuntime();
    try {
      await runtime.limits.countSignIn(request.headers);
      const { provider } = await params;
      if (!isValidName(provider))
        throw new Refusal('not_found', 'There is no such sign-in provider.');
      return await serve(runtime, provider, request);
    } catch (error) {
      return problemResponse(await asRefusal(runtime, error));
    }
  };
}

/** One for each attempt, so that tabs do not undo each other's. No other provider's answer finds it. */
function attemptCookie(runtime: Runtime, provider: string, state: string) {
  return sealedCookie<Attempt>(
    runtime,
    `attempt-${sha256(`${provider} ${state}`).slice(0, 20)}`,
    ATTEMPT_SECONDS,
  );
}

function redirectTo(url: string): NextResponse {
  return NextResponse.redirect(url, { status: 303, headers: { 'cache-control': 'no-store' } });
}

async function turnAway(runtime: Runtime, error: unknown, next: string): Promise<NextResponse> {
  const { message } = await asRefusal(runtime, error);
  const response = redirectTo(
    `${runtime.publicUrl}${SIGN_IN_PAGE}?${new URLSearchParams({ error: 'Refused', next })}`,
  );
  // The end says who can change it.
  const half = MAX_REFUSAL_LENGTH / 2;
  refusalCookie(runtime).set(
    response,
    message.length > MAX_REFUSAL_LENGTH
      ? `${message.slice(0, half)}…${message.slice(-half)}`
      : message,
  );
  return response;
}
