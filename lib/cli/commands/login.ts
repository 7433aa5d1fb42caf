import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { ApiError } from '@/lib/client/error';
import { createSignInApi } from '@/lib/client/sign-in';
import { USUAL_LOGIN_TTL, type StartedLogin } from '@/lib/contracts/cli-logins';
import type { IssuedToken } from '@/lib/contracts/tokens';
import { TOKEN_SCOPES, type TokenScope } from '@/lib/domain/roles';
import { examples } from '../arguments';
import { openInBrowser } from '../browser';
import { configuredUrl, findPortal, isSamePortal, originOf, send } from '../connection';
import { colorsFor, print, printJson, warn } from '../output/print';
import { harmless } from '../output/text';
import { fromNow } from '../output/time';
import { refusal } from '../problems';
import { reporting } from '../remote';
import { savedLogins, saveLogins, type SavedLogin } from '../saved-logins';

const POLL_MS = 2000;

interface LoginOptions {
  scope?: TokenScope;
  ttl?: string;
  browser: boolean;
  json?: boolean;
}

export function addLogin(program: Command): void {
  program
    .command('login')
    .summary('Sign the command in through a browser')
    .description(
      'Sign the command in. Confirm its code in a browser, on this machine or any other.',
    )
    .argument('[url]', "the portal's address (STACKLEASE_URL, or the last one)", portalAddress)
    .addOption(new Option('--scope <scope>', 'full, unless given').choices(TOKEN_SCOPES))
    .option('--ttl <duration>', `how long it lasts (${USUAL_LOGIN_TTL})`)
    .option('--no-browser', 'only print the link')
    .addHelpText(
      'after',
      examples('login https://stacklease.example.com', 'login --scope read --ttl 8h'),
    )
    .action(reporting(login));

  program
    .command('logout')
    .description('Revoke the token of a login, and forget it')
    .argument('[url]', "the portal's address (STACKLEASE_URL, or the last one)", portalAddress)
    .addHelpText('after', examples('logout'))
    .action(reporting(logout));
}

/** Takes a bare host, or the address of any page. */
function portalAddress(typed: string): string {
  const text = typed.trim().replace(/[?#].*/, '');
  const scheme = /^(localhost|127\.0\.0\.1)(:|\/|$)/.test(text) ? 'http' : 'https';
  const origin = originOf(text.includes('://') ? text : `${scheme}://${text}`);
  if (origin) return origin;
  throw new InvalidArgumentError('Give an address such as https://stacklease.example.com.');
}

async function login(given: string | undefined, { scope, ttl, browser, json }: LoginOptions) {
  const { env } = process;
  const url = given ?? configuredUrl(env) ?? (await savedLogins(env))[0]?.url;
  if (!url)
    throw refusal(
      'invalid_input',
      'Name the portal: stacklease login https://stacklease.example.com',
    );
  const started = await apiAt(url).startLogin({ machine: hostname().slice(0, 64), scope, ttl });
  const { bold, cyan } = colorsFor(process.stderr);
  warn([
    `Open ${cyan(harmless(started.url))}`,
    `and check that it shows the code ${bold(harmless(started.code))}. Waiting…`,
  ]);
  if (browser && !json && !env.SSH_CONNECTION) await openInBrowser(started.url);

  const { token, ...issued } = await collect(url, started);
  const logins = await savedLogins(env);
  const former = logins.find((each) => isSamePortal(each.url, url));
  await saveLogins(env, [{ url, token }, ...logins.filter((each) => each !== former)]);
  if (former)
    await revoke(former).catch(() => warn('The login before this one could not be revoked.'));

  if (json) printJson({ url, ...issued });
  else
    print(
      `Signed in to ${url} as ${harmless(issued.owner.name)}. The login ends ${fromNow(issued.expiresAt ?? '')}.`,
    );
  if ((await findPortal(env)).token !== token)
    warn(
      `Other settings, or a portal running here, come first. To use this login, set STACKLEASE_URL=${url} and no token.`,
    );
}

async function collect(url: string, { secret, expiresAt }: StartedLogin): Promise<IssuedToken> {
  for (;;) {
    await sleep(POLL_MS);
    try {
      const answer = await apiAt(url).collectLogin({ secret });
      if (answer.status === 'approved') return answer.issued;
    } catch (error) {
      if (!(error instanceof ApiError && error.transient && Date.now() < Date.parse(expiresAt)))
        throw error;
    }
  }
}

async function logout(given: string | undefined, { json }: { json?: boolean }) {
  const { env } = process;
  const url = given ?? configuredUrl(env);
  const logins = await savedLogins(env);
  const saved = logins.find((each) => !url || isSamePortal(each.url, url));
  if (!saved)
    return json ? printJson({ url: null }) : print(`There is no login${url ? ` to ${url}` : ''}.`);

  // First, so that a portal that is gone for good can be left too.
  await saveLogins(
    env,
    logins.filter((each) => each !== saved),
  );
  await revoke(saved).catch((error: Error) => {
    throw refusal(
      'unavailable',
      `The login is forgotten here, but its token is not revoked, so do that on the Tokens page. ${error.message}`,
    );
  });
  if (json) printJson({ url: saved.url });
  else print(`Signed out of ${saved.url}.`);
}

const apiAt = (baseUrl: string) => createSignInApi({ baseUrl, send });
const revoke = ({ url, token }: SavedLogin) => apiAt(url).endLogin({ token });
