import { createApi, type Api } from '@/lib/client/api';
import { ApiError } from '@/lib/client/error';
import { endpoints } from '@/lib/contracts/endpoints';
import { dataDirOf } from '@/lib/local/data-dir';
import { findEmbeddedPortal } from '@/lib/local/embedded-portal';
import { refusal } from './problems';
import { savedLogins } from './saved-logins';

const DEFAULT_PORT = '3000';
const LOOPBACK_HOSTS = ['localhost', '127.0.0.1'];

export interface PortalAccess {
  baseUrl: string;
  token: string;
  /** The setting that gave the token. Absent for a login's, and for the embedded portal's own. */
  tokenSetting?: string;
  /** Whether the token is that of `stacklease login`. */
  isLogin?: boolean;
}

/** Works out which portal to call, and as whom. */
export async function findPortal(env: NodeJS.ProcessEnv): Promise<PortalAccess> {
  const url = configuredUrl(env);
  const ownToken = tokenIn(env, 'STACKLEASE_TOKEN');
  if (url && ownToken) return { baseUrl: url, ...ownToken };

  const dataDir = dataDirOf(env);
  const embedded = await findEmbeddedPortal(dataDir);
  if (embedded && !ownToken && (!url || isSamePortal(url, embedded.url))) {
    return (await loginTo(embedded.url, env)) ?? { baseUrl: embedded.url, token: embedded.token };
  }

  const token = ownToken ?? tokenIn(env, 'STACKLEASE_BOOTSTRAP_TOKEN');
  if (token) {
    const defaultUrl = `http://127.0.0.1:${env.PORT?.trim() || DEFAULT_PORT}`;
    return { baseUrl: url ?? embedded?.url ?? defaultUrl, ...token };
  }
  const login = await loginTo(url, env);
  if (login) return login;
  if (url) {
    throw refusal(
      'unauthenticated',
      `Set STACKLEASE_TOKEN to an API token of the portal at ${url}, or run "stacklease login".`,
    );
  }
  if (env.DATABASE_URL?.trim()) {
    throw refusal(
      'unauthenticated',
      'A portal on a Postgres server needs a login: run "stacklease login URL", or set STACKLEASE_URL and STACKLEASE_TOKEN.',
    );
  }
  throw refusal(
    'unavailable',
    `No portal is running on ${dataDir}: run "stacklease start" or "stacklease login URL", or set STACKLEASE_URL and STACKLEASE_TOKEN.`,
  );
}

/** The login to a portal or, if none is named, the latest. Its token goes only where it came from. */
async function loginTo(
  url: string | undefined,
  env: NodeJS.ProcessEnv,
): Promise<PortalAccess | undefined> {
  const login = (await savedLogins(env)).find((each) => !url || isSamePortal(each.url, url));
  return login && { baseUrl: login.url, token: login.token, isLogin: true };
}

const waiting = new Set<(error: Error) => void>();
process.on('beforeExit', () => waiting.forEach((reject) => reject(new Error('Connection closed'))));

/** Node 20's fetch never settles if its first connection is cut at once, and the process would just end. */
export const send: typeof fetch = (...request) =>
  new Promise((resolve, reject) => {
    waiting.add(reject);
    void fetch(...request)
      .then(resolve, reject)
      .finally(() => waiting.delete(reject));
  });

/** An embedded portal makes a new token at each start, which a waiting command must pick up. */
export function connect(access: PortalAccess, env: NodeJS.ProcessEnv): Api {
  if (access.tokenSetting || access.isLogin) return createApi({ ...access, send });

  let { token } = access;
  const { baseUrl } = access;
  const call = (name: keyof Api, request: never) =>
    createApi({ baseUrl, token, send })[name](request);
  const renewing = (name: keyof Api) => (request: never) =>
    call(name, request).catch(async (error: unknown) => {
      if (!(error instanceof ApiError) || error.problem.code !== 'unauthenticated') throw error;
      const embedded = await findEmbeddedPortal(dataDirOf(env));
      if (embedded?.url !== baseUrl) throw error;
      token = embedded.token;
      return call(name, request);
    });
  const names = Object.keys(endpoints) as (keyof Api)[];
  return Object.fromEntries(names.map((name) => [name, renewing(name)])) as Api;
}

export function originOf(text: string): string | undefined {
  return /^https?:\/\/[^\s@?#]+$/i.test(text) && URL.canParse(text)
    ? new URL(text).origin
    : undefined;
}

export function configuredUrl(env: NodeJS.ProcessEnv): string | undefined {
  const text = env.STACKLEASE_URL?.trim();
  if (!text) return undefined;
  const origin = originOf(text);
  if (origin) return origin;
  throw refusal(
    'invalid_input',
    "Set STACKLEASE_URL to the portal's http or https address, such as http://127.0.0.1:3000.",
  );
}

function tokenIn(env: NodeJS.ProcessEnv, tokenSetting: string) {
  const token = env[tokenSetting]?.trim();
  if (!token) return undefined;
  if (/^[\x20-\x7e]+$/.test(token)) return { token, tokenSetting };
  throw refusal(
    'unauthenticated',
    `${tokenSetting} holds characters that no token has: copy it again.`,
  );
}

export function isSamePortal(one: string, other: string): boolean {
  const [a, b] = [new URL(one), new URL(other)];
  const bothLoopback = [a, b].every(({ hostname }) => LOOPBACK_HOSTS.includes(hostname));
  return a.origin === b.origin || (bothLoopback && a.port === b.port);
}
