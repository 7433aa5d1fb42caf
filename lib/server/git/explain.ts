import { MASK } from '@/lib/domain/secrets';

const MAX_QUOTE_LENGTH = 400;

/** GitHub wants this name with an app's token. Most other hosts take any. */
const USUAL_USER = 'x-access-token';

export function basicCredentials(token: string): string {
  return Buffer.from(token.includes(':') ? token : `${USUAL_USER}:${token}`).toString('base64');
}

/** Says why git could not reach a repository. A server may echo the token, so that is masked. */
export function explainFailure(stderr: string, token: string | undefined): string {
  if (/could not read (Username|Password)|Authentication failed|error: 40[13]/.test(stderr)) {
    return token
      ? 'The server refused the token. Check that it has not expired, and may read this repository.'
      : 'The server asks for a sign-in. Check the address, and add a token if the repository is private.';
  }
  if (token && /error: 30\d/.test(stderr))
    return 'The server redirects, and a token is not sent on. Give the final address, which often ends in .git.';
  if (/dubious ownership/.test(stderr))
    return "The repository belongs to another user of the portal's machine. Add it to git's safe.directory there.";
  if (/does not appear to be a git repository|repository .*not found/i.test(stderr))
    return 'There is no git repository at this address, or the portal may not see it.';
  if (/Host key verification failed/.test(stderr))
    return "The server's SSH key is not in known_hosts on the portal's machine, or has changed.";
  if (/Permission denied \(/.test(stderr))
    return "The server accepts none of the SSH keys on the portal's machine.";

  const secrets = token
    ? [basicCredentials(token), token.slice(token.indexOf(':') + 1) || token]
    : [];
  const quote = secrets
    .reduce((text, secret) => text.replaceAll(secret, MASK), stderr)
    // The host's own git settings may rewrite an address into one with a password.
    .replace(/\/\/[^/\s]*@/g, '//')
    .replace(/^(fatal|error): /gm, '')
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim();
  return `Git could not read the repository: ${quote.slice(0, MAX_QUOTE_LENGTH).toWellFormed()}`;
}
