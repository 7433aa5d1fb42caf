import type { Logger } from 'pino';
import type { AuthOptions } from 'next-auth';
import type { EmailConfig } from 'next-auth/providers/email';
import { SIGN_IN_PAGE } from '@/lib/domain/sign-in/paths';
import type { Keyring } from '@/lib/server/core/keyring';
import { principalAdapter } from './adapter';
import { cookieOf, SESSION_SECONDS, type AuthRuntime } from './authenticate';
import { LINK_PROVIDER } from './sign-in-link';
import type { Visitor } from './visitor';

/** next-auth's mail provider, without the mail. */
const linkProvider = {
  id: LINK_PROVIDER,
  type: 'email',
  name: 'One-time link',
  sendVerificationRequest() {},
} as unknown as EmailConfig;

export function authOptions(
  runtime: AuthRuntime & Visitor & { keyring: Keyring; log: Logger },
): AuthOptions {
  const cookie = (purpose: string) => cookieOf(runtime, purpose);
  return {
    secret: runtime.keyring.authSecret,
    adapter: principalAdapter(runtime.db, runtime),
    providers: [linkProvider],
    session: { strategy: 'database', maxAge: SESSION_SECONDS },
    cookies: {
      sessionToken: cookie('session'),
      csrfToken: cookie('csrf'),
      callbackUrl: cookie('callback'),
    },
    pages: { signIn: SIGN_IN_PAGE, error: SIGN_IN_PAGE },
    callbacks: { signIn: ({ email }) => !email?.verificationRequest },
    // Only the code, since next-auth's details can hold a link's token.
    logger: {
      error: (code) => runtime.log.warn({ code }, 'Sign-in failed'),
      warn() {},
      debug() {},
    },
  };
}
