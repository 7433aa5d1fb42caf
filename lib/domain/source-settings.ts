import { resolvePath } from './blueprint/paths';

export const GIT_PROTOCOLS = ['https', 'http', 'ssh', 'git', 'file'];

const LOCAL_PATH = /^(\/|[A-Za-z]:[/\\])/;
const SCP_ADDRESS = /^(?!(https?|ssh|file):)(\w[\w.-]*@)?\w[\w.-]*:(?![:-]|\/\/)[^\s@]+$/;
const WEB_PAGE = /^https:\/\/(github\.com\/[^/]+\/[^/]+|.+\/-)\/(tree|blob)\//;
const UNIT_SECONDS = { d: 86_400, h: 3600, m: 60, s: 1 };
const MIN_INTERVAL = 5;
const MAX_INTERVAL = 30 * UNIT_SECONDS.d;

/** No message repeats the URL, which may hold a password. */
export function urlFault(text: string): string | undefined {
  const expected =
    "Give the address that you would clone, such as https://github.com/acme/blueprints.git, or a full path on the portal's machine.";
  if (/\p{Cc}/u.test(text)) return expected;
  if (LOCAL_PATH.test(text) || SCP_ADDRESS.test(text)) return undefined;
  const scheme = /^([a-z]+):\/\//.exec(text)?.[1] ?? '';
  if (!GIT_PROTOCOLS.includes(scheme) || !URL.canParse(text)) return expected;
  if (scheme === 'file') return undefined;

  const { username, password, hostname, search, hash } = new URL(text);
  if (/[\s\\]/.test(text) || !/^[\w[]/.test(hostname) || !/^(\w|$)/.test(username)) return expected;
  if (password || (username && scheme !== 'ssh'))
    return 'Take the user and password out of the address. Give them as the token, which is kept encrypted.';
  if (search || hash) return 'Leave out the part from ? or # on.';
  if (WEB_PAGE.test(text))
    return "That is a web page. Give the repository's address, and its branch and folder apart.";
  return undefined;
}

/** The server that a token would go to, where it can get there unread. */
export function tokenOrigin(url: string): string | undefined {
  if (!/^https?:\/\//.test(url)) return undefined;
  const { protocol, hostname, origin } = new URL(url);
  const isLoopback = ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
  return protocol === 'https:' || isLoopback ? origin : undefined;
}

export function branchFault(branch: string): string | undefined {
  return /^-|[\p{Cc}\s~^:?*[\\]|\.\.|@\{/u.test(branch)
    ? 'Give the name of a branch or a tag, such as main.'
    : undefined;
}

/** `/a/b/`, `./a/b` and `a\b` are all `a/b`. */
export function plainFolder(typed: string): string | undefined {
  return resolvePath('', typed.replace(/^[/\\]+/, ''));
}

export function folderFault(typed: string): string | undefined {
  return plainFolder(typed) === undefined
    ? 'Give a folder inside the repository, such as blueprints.'
    : undefined;
}

export function intervalSeconds(text: string): number {
  const [, count, unit] = /^(\d+) ?([dhms])$/.exec(text.toLowerCase()) ?? [];
  return Number(count) * UNIT_SECONDS[unit as keyof typeof UNIT_SECONDS];
}

export function intervalText(seconds: number): string {
  const [unit, length] = Object.entries(UNIT_SECONDS).find(([, each]) => seconds % each === 0) ?? [
    's',
    1,
  ];
  return `${seconds / length}${unit}`;
}

export function intervalFault(text: string): string | undefined {
  const seconds = intervalSeconds(text);
  return seconds >= MIN_INTERVAL && seconds <= MAX_INTERVAL
    ? undefined
    : 'Give a time from 5s to 30d, such as 90s, 5m or 8h.';
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7);
}
