import { custom, errors, generators, Issuer, type BaseClient } from 'openid-client';
import type { ProviderCheck } from '@/lib/contracts/sign-in';
import { profileOfClaims } from '@/lib/domain/sign-in/claims';
import { discover, type Discovery } from './discovery';
import {
  fetchJson,
  MADE_UP_CODE,
  providerFault,
  TIMEOUT_MS,
  unreachable,
  WRONG_CLIENT,
  type Protocol,
  type Registration,
} from './protocol';

const CLOCK_TOLERANCE_SECONDS = 60;

export const oidc: Protocol = {
  async authorizationUrl(registration, { state, nonce, verifier }) {
    const discovery = await discover(registration.url);
    // Some providers give groups only for this scope, and others refuse a scope that they do not know.
    const groups =
      registration.needsGroups && discovery.scopes_supported?.includes('groups') ? ['groups'] : [];
    return clientOf(registration, discovery).authorizationUrl({
      scope: [...new Set(['openid', 'email', 'profile', ...groups, ...registration.scopes])].join(
        ' ',
      ),
      state,
      nonce,
      code_challenge: generators.codeChallenge(verifier),
      code_challenge_method: 'S256',
    });
  },

  async profile(registration, { state, nonce, verifier }, answer) {
    const discovery = await discover(registration.url);
    const client = clientOf(registration, discovery);
    try {
      const parameters = {
        code: answer.get('code') ?? '',
        state,
        ...(answer.has('iss') && { iss: answer.get('iss') }),
      };
      const checks = { state, nonce, code_verifier: verifier, response_type: 'code' };
      const tokens = await client.callback(registration.redirectUri, parameters, checks);
      // Given the whole set, it checks that both answers are about one subject.
      const userinfo = discovery.userinfo_endpoint ? await client.userinfo(tokens) : {};
      return profileOfClaims(tokens.claims(), userinfo, registration);
    } catch (error) {
      throw faultOf(error, discovery);
    }
  },

  async *check(registration) {
    const discovery = await discover(registration.url);
    yield { outcome: 'passed', message: `Found the issuer ${discovery.issuer}.` };

    const { body } = await fetchJson(discovery.jwks_uri);
    if (!(body as { keys?: unknown[] } | undefined)?.keys?.length)
      throw providerFault(`There are no signing keys at ${discovery.jwks_uri}.`);
    yield { outcome: 'passed', message: 'Its signing keys can be read.' };

    yield await checkClient(registration, discovery);
    if (
      discovery.claims_supported?.includes('email_verified') === false &&
      !registration.trustAddresses
    )
      yield {
        outcome: 'warning',
        message:
          'It does not list the claim email_verified, and nobody joins without a verified address. In Entra ID, add the optional claims email and xms_edov. Or trust its addresses, if only your admins can set them.',
      };
  },
};

function clientOf(
  { clientId, clientSecret, redirectUri }: Registration,
  discovery: Discovery,
): BaseClient {
  const methods = discovery.token_endpoint_auth_methods_supported ?? ['client_secret_basic'];
  const algorithms = discovery.id_token_signing_alg_values_supported ?? [];
  const issuer = new Issuer(discovery);
  const client = new issuer.Client({
    client_id: clientId,
    client_secret: clientSecret,
    redirect_uris: [redirectUri],
    token_endpoint_auth_method: methods.includes('client_secret_basic')
      ? 'client_secret_basic'
      : 'client_secret_post',
    id_token_signed_response_alg:
      ['RS256', ...algorithms].find(
        (name) => algorithms.includes(name) && /^(RS|PS|ES|Ed)/.test(name),
      ) ?? 'RS256',
  });
  issuer[custom.http_options] = client[custom.http_options] = () => ({ timeout: TIMEOUT_MS });
  client[custom.clock_tolerance] = CLOCK_TOLERANCE_SECONDS;
  return client;
}

async function checkClient(
  registration: Registration,
  discovery: Discovery,
): Promise<ProviderCheck> {
  const error: unknown = await clientOf(registration, discovery)
    .grant({
      grant_type: 'authorization_code',
      code: MADE_UP_CODE,
      redirect_uri: registration.redirectUri,
      code_verifier: generators.codeVerifier(),
    })
    .catch((thrown: unknown) => thrown);
  if (!(error instanceof errors.OPError) || isWrongClient(error)) throw faultOf(error, discovery);
  // Not every provider looks at the client before the code, so this is no proof.
  return error.error === 'invalid_grant'
    ? { outcome: 'passed', message: 'It raised no objection to the client ID and secret.' }
    : {
        outcome: 'warning',
        message: `The client could not be checked: the provider says ${error.message}.`,
      };
}

function isWrongClient({ error = '', response }: errors.OPError): boolean {
  return (
    ['invalid_client', 'unauthorized_client'].includes(error) ||
    (response?.statusCode === 401 && error !== 'invalid_token')
  );
}

/** Takes only the message, since the library's errors carry the tokens. */
function faultOf(error: unknown, { token_endpoint }: Discovery): Error {
  if (error instanceof errors.OPError)
    return providerFault(
      isWrongClient(error) ? WRONG_CLIENT : `The provider says ${error.message}.`,
    );
  if (error instanceof errors.RPError)
    return providerFault(`The provider's answer cannot be accepted: ${error.message}.`);
  if (error instanceof Error && 'code' in error) return unreachable(token_endpoint, error);
  return providerFault("The provider's answer is not that of OpenID Connect.");
}
