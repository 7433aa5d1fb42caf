import { createSignInApi } from '@/lib/client/sign-in';

export function signInCases({ portal }) {
  const provider = { params: { name: 'company' } };
  // The portal stands in for a provider that is broken, which is enough to be tested.
  const settings = () => ({
    kind: 'oidc',
    url: portal.url,
    clientId: 'id',
    clientSecret: 'secret',
  });
  const waitingLogin = async () => {
    const { code } = await createSignInApi({ baseUrl: portal.url }).startLogin({ machine: 'desk' });
    return { params: { code }, body: { approved: true } };
  };
  const linkedPerson = async () => {
    const params = { email: 'linked@example.com' };
    const { id } = await portal.api.putPerson({ params, body: { role: 'viewer' } });
    await portal.sql(
      `INSERT INTO "Identity" SELECT id, url, 'someone', '${id}' FROM "SignInProvider"`,
    );
    return { params };
  };
  const retiredAccount = async () => {
    const params = { name: 'retired' };
    await portal.api.putServiceAccount({ params, body: { role: 'viewer' } });
    return { params };
  };

  return {
    endpoints: {
      putProvider: {
        rule: 'admin',
        request: () => ({ ...provider, body: settings() }),
        audit: 'provider.add',
      },
      listProviders: { rule: 'admin' },
      testProvider: { rule: 'admin', request: provider },
      unlinkIdentities: { rule: 'admin', request: linkedPerson, audit: 'person.unlink' },
      removeProvider: { rule: 'admin', request: provider, audit: 'provider.remove' },
      invite: { rule: 'admin', request: { body: {} }, audit: 'invitation.create' },
      listInvitations: { rule: 'admin' },
      revokeInvitation: {
        rule: 'admin',
        request: async () => ({ params: await portal.api.invite({ body: {} }) }),
        audit: 'invitation.revoke',
      },
      answerLogin: {
        rule: 'anyone',
        request: waitingLogin,
        again: waitingLogin,
        audit: 'login.approve',
      },
      removeServiceAccount: {
        rule: 'admin',
        request: retiredAccount,
        audit: 'service_account.remove',
      },
    },
    pages: { '/single-sign-on': 'admin', '/login': 'anyone' },
    open: [
      '/api/auth/cli/revoke',
      '/api/auth/cli/start',
      '/api/auth/cli/token',
      '/api/auth/invitation',
      '/api/auth/sso/[provider]',
      '/api/auth/sso/[provider]/callback',
      '/sign-in/invitation',
    ],
  };
}
