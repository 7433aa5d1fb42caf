import type { ProviderCheck } from '@/lib/contracts/sign-in';
import type { Profile } from '@/lib/domain/sign-in/profile';
import { Refusal } from '@/lib/server/core/errors';

export const TIMEOUT_MS = 10_000;

/** Redeemed in a test. A provider refuses a wrong client in other words than a wrong code. */
export const MADE_UP_CODE = 'stacklease-connection-test';

export interface Registration {
  url: string;
  clientId: string;
  clientSecret: string;
  redirectUri: string;
  scopes: string[];
  groupsClaim: string;
  trustAddresses: boolean;
  /** Whether any rule or mapping names a group or an organisation. */
  needsGroups: boolean;
}

/** Ties the provider's answer to the browser that asked. */
export interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
}

/** Each throws a refusal that says what is wrong with the provider. */
export interface Protocol {
  authorizationUrl(registration: Registration, challenge: Challenge): Promise<string>;
  profile(
    registration: Registration,
    challenge: Challenge,
    answer: URLSearchParams,
  ): Promise<Profile>;
  check(registration: Registration): AsyncIterable<ProviderCheck>;
}

export function providerFault(message: string): Refusal {
  return new Refusal('unavailable', message);
}

export const WRONG_CLIENT =
  'The provider does not accept the client ID and secret. The secret may have expired.';

export function unreachable(url: string, error: unknown): Refusal {
  const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
  const reason = typeof code === 'string' ? code : message;
  const advice = /CERT|SIGNATURE/.test(reason)
    ? ' For a private certificate authority, start the portal with NODE_EXTRA_CA_CERTS.'
    : '';
  return providerFault(`The portal cannot reach ${new URL(url).host} (${reason}).${advice}`);
}

/** Follows no redirect, which could take a secret elsewhere. Without JSON, `body` is undefined. */
export async function fetchJson(
  url: string,
  headers: Record<string, string> = {},
  form?: Record<string, string>,
) {
  const response = await fetch(url, {
    method: form ? 'POST' : 'GET',
    headers: { accept: 'application/json', 'user-agent': 'Stacklease', ...headers },
    body: form && new URLSearchParams(form),
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: unknown) => Promise.reject(unreachable(url, error)));
  const body: unknown = await response.json().catch(() => undefined);
  return { status: response.status, headers: response.headers, body };
}
