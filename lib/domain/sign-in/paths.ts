export const SIGN_IN_PAGE = '/sign-in';
export const INVITATION_PAGE = '/sign-in/invitation';
export const CLI_LOGIN_PAGE = '/login';

/** The launcher sets it to the path that a browser is opening, which Next does not tell a layout. */
export const PAGE_HEADER = 'x-stacklease-page';

/** It travels in a cookie, which holds 4 kB. */
const MAX_RETURN_LENGTH = 1500;

/** Where a sign-in through a provider starts. */
export function providerPath(name: string): string {
  return `/api/auth/sso/${name}`;
}

export function redirectUriOf(publicUrl: string, name: string): string {
  return `${publicUrl}${providerPath(name)}/callback`;
}

export function signInPath(next: string | null | undefined): string {
  return next && next !== '/' ? `${SIGN_IN_PAGE}?${new URLSearchParams({ next })}` : SIGN_IN_PAGE;
}

/** The page of this portal that `asked` names, or else the first page. */
export function returnPath(asked: string | null | undefined, publicUrl: string): string {
  if (!asked || !URL.canParse(asked, publicUrl)) return '/';
  const { origin, pathname, search } = new URL(asked, publicUrl);
  const path = pathname + search;
  // A browser takes a path that starts with two slashes for another site.
  const isPage = origin === publicUrl && !/^\/(\/|api\/|sign-in)/.test(pathname);
  return isPage && path.length <= MAX_RETURN_LENGTH ? path : '/';
}
