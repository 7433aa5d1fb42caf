import { generators } from 'openid-client';
import { z } from 'zod';
import { gitHubApiOf, readAddress, readName } from '@/lib/domain/sign-in/profile';
import {
  fetchJson,
  MADE_UP_CODE,
  providerFault,
  WRONG_CLIENT,
  type Protocol,
  type Registration,
} from './protocol';

const MAX_PAGES = 50;

const organization = z.object({ login: z.string() });
const userSchema = z.object({ id: z.number(), login: z.string(), name: z.string().nullish() });
const emailSchema = z.object({ email: z.string(), primary: z.boolean(), verified: z.boolean() });
const membershipSchema = z.object({ state: z.string(), organization });
const teamSchema = z.object({ slug: z.string(), organization });
const grantSchema = z.object({ access_token: z.string().optional(), error: z.string().optional() });

export const github: Protocol = {
  async authorizationUrl({ url, clientId, redirectUri, needsGroups }, { state, verifier }) {
    return `${url}/login/oauth/authorize?${new URLSearchParams({
      client_id: clientId,
      redirect_uri: redirectUri,
      scope: needsGroups ? 'user:email read:org' : 'user:email',
      state,
      allow_signup: 'false',
      code_challenge: generators.codeChallenge(verifier),
      code_challenge_method: 'S256',
    })}`;
  },

  async profile(registration, { verifier }, answer) {
    const { access_token, error } = await redeem(registration, answer.get('code') ?? '', verifier);
    if (!access_token) throw providerFault(`GitHub says ${error}.`);
    const { read, readAll } = apiOf(registration, access_token);
    const [{ data: user }, emails, memberships, teams] = await Promise.all([
      read('/user', userSchema),
      // The profile's own address is absent if private, and does not say whether it is verified.
      readAll('/user/emails', emailSchema),
      registration.needsGroups ? readAll('/user/memberships/orgs', membershipSchema) : [],
      registration.needsGroups ? readAll('/user/teams', teamSchema) : [],
    ]);
    // Whoever has been invited and has not yet accepted is "pending".
    const organizations = memberships
      .filter(({ state }) => state === 'active')
      .map(({ organization }) => organization.login);
    const addresses = emails
      .filter(({ verified }) => verified)
      .sort((one, other) => Number(other.primary) - Number(one.primary))
      .flatMap(({ email }) => readAddress(email) ?? []);
    return {
      issuer: registration.url,
      // A login can be given up, and taken by another.
      subject: String(user.id),
      name: readName(user.name) ?? user.login,
      addresses,
      claimed: addresses[0] ?? user.login,
      organizations,
      groups: [
        ...organizations,
        ...teams.map(({ slug, organization }) => `${organization.login}/${slug}`),
      ],
    };
  },

  async *check(registration) {
    const { error } = await redeem(registration, MADE_UP_CODE, generators.codeVerifier());
    if (error !== 'bad_verification_code') throw providerFault(`GitHub says ${error}.`);
    yield { outcome: 'passed', message: 'GitHub raised no objection to the client ID and secret.' };
  },
};

/** GitHub tells of a refusal with HTTP 200, but of an unknown client with 404. */
async function redeem(
  { url, clientId, clientSecret, redirectUri }: Registration,
  code: string,
  verifier: string,
) {
  const { status, body } = await fetchJson(
    `${url}/login/oauth/access_token`,
    {},
    {
      client_id: clientId,
      client_secret: clientSecret,
      redirect_uri: redirectUri,
      code,
      code_verifier: verifier,
    },
  );
  const { data } = grantSchema.safeParse(body);
  if (status !== 200 || !data)
    throw providerFault(
      `${url} answers with HTTP ${status}, so the address or the client ID is probably wrong.`,
    );
  if (data.error === 'incorrect_client_credentials') throw providerFault(WRONG_CLIENT);
  if (data.error === 'redirect_uri_mismatch')
    throw providerFault(`The app's callback URL at GitHub must be ${redirectUri}.`);
  if (data.error === 'unverified_user_email')
    throw providerFault('GitHub wants your primary address verified first.');
  return data;
}

function apiOf({ url }: Registration, token: string) {
  const headers = { accept: 'application/vnd.github+json', authorization: `Bearer ${token}` };

  async function read<Data>(path: string, schema: z.ZodType<Data>, query = '') {
    const answer = await fetchJson(gitHubApiOf(url) + path + query, headers);
    const { data } = schema.safeParse(answer.body);
    if (answer.status !== 200 || !data)
      throw providerFault(`GitHub did not give ${path} (HTTP ${answer.status}).`);
    return { data, hasMore: answer.headers.get('link')?.includes('rel="next"') };
  }

  async function readAll<Item>(path: string, schema: z.ZodType<Item>): Promise<Item[]> {
    const items: Item[] = [];
    for (let page = 1; page <= MAX_PAGES; page++) {
      const { data, hasMore } = await read(path, z.array(schema), `?per_page=100&page=${page}`);
      items.push(...data);
      if (!hasMore) return items;
    }
    throw providerFault(`GitHub has over ${MAX_PAGES} pages of ${path}.`);
  }

  return { read, readAll };
}
