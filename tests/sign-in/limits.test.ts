import { expect, it } from 'vitest';
import { sharedPortal } from '../support/shared-portal';

const portal = sharedPortal({ env: { STACKLEASE_SIGN_IN_RATE: '1', STACKLEASE_PROXIES: '1' } });

it('counts every way of signing in against the address', async () => {
  const ways = [
    ['GET', '/api/auth/sso/okta'],
    ['GET', '/api/auth/sso/okta/callback'],
    ['GET', '/sign-in/invitation?token=unknown'],
    ['POST', '/api/auth/invitation'],
    ['POST', '/api/auth/cli/start'],
    ['POST', '/api/auth/cli/token'],
    ['POST', '/api/auth/cli/revoke'],
  ];
  for (const [index, [method, path]] of ways.entries()) {
    const headers = { 'x-forwarded-for': `192.0.2.${index}` };
    const ask = async () =>
      (await fetch(portal.url + path, { method, headers, redirect: 'manual' })).text();
    expect(await ask(), path).not.toContain('attempts to sign in');
    expect(await ask(), path).toContain('attempts to sign in');
  }
});
