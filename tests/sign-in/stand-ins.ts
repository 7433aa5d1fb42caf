import { createHash, generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';

export const CLIENT = { clientId: 'portal', clientSecret: 'a~client/secret+that-nobody-may-see' };

/** On `localhost`, which a browser takes for another site than the portal's 127.0.0.1. */
async function listen() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return { server, url: `http://localhost:${server.address().port}`, close };
}

/** A real provider, whose `accounts` hold the claims of each subject. Like Okta, it gives them in userinfo. */
export async function startOidc(redirectUri: string) {
  const { server, url, close } = await listen();
  const accounts = {};
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const provider = new Provider(url, {
    clients: [
      {
        client_id: CLIENT.clientId,
        client_secret: CLIENT.clientSecret,
        redirect_uris: [redirectUri],
      },
    ],
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['cookie-key'] },
    pkce: { required: () => true },
    claims: { email: ['email', 'email_verified'], profile: ['name'], groups: ['groups'] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
  });
  const serve = provider.callback();
  server.on('request', async (request, response) => {
    if (!request.url.startsWith('/interaction/')) return serve(request, response);
    if (request.method === 'GET') {
      response.setHeader('content-type', 'text/html');
      return response.end('<form method="post"><input name="account" aria-label="Account"></form>');
    }
    const accountId = new URLSearchParams(await text(request)).get('account');
    if (!accounts[accountId])
      return provider.interactionFinished(request, response, {
        error: 'access_denied',
        error_description: 'Not assigned to this app.',
      });
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId, clientId: CLIENT.clientId });
    grant.addOIDCScope(params.scope);
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  return { url, accounts, close };
}

/** GitHub Enterprise Server as its documentation has it. `user` is whoever is signed in there. */
export async function startGitHub() {
  const { server, url, close } = await listen();
  const github = { url, close, user: undefined };
  const [codes, tokens] = [new Map(), new Map()];

  function redeem(form) {
    if (form.get('client_secret') !== CLIENT.clientSecret)
      return { error: 'incorrect_client_credentials' };
    const grant = codes.get(form.get('code'));
    codes.delete(form.get('code'));
    const challenge = createHash('sha256').update(form.get('code_verifier')).digest('base64url');
    if (grant?.code_challenge !== challenge) return { error: 'bad_verification_code' };
    if (grant.redirect_uri !== form.get('redirect_uri')) return { error: 'redirect_uri_mismatch' };
    const token = `gho_${randomUUID()}`;
    tokens.set(token, grant);
    return { access_token: token, scope: grant.scope.replaceAll(' ', ','), token_type: 'bearer' };
  }

  server.on('request', async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, url);
    const answer = (body, status = 200, headers = {}) =>
      response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(JSON.stringify(body));
    if (pathname === '/login/oauth/authorize') {
      const code = randomUUID();
      codes.set(code, { ...Object.fromEntries(query), user: github.user });
      return answer({}, 302, {
        location: `${query.get('redirect_uri')}?code=${code}&state=${query.get('state')}`,
      });
    }
    if (pathname === '/login/oauth/access_token') {
      const result = redeem(new URLSearchParams(await text(request)));
      return request.headers.accept === 'application/json'
        ? answer(result)
        : response.end(`${new URLSearchParams(result)}`);
    }
    const grant = tokens.get(request.headers.authorization?.replace('Bearer ', ''));
    if (!grant) return answer({ message: 'Bad credentials' }, 401);
    const { id, login, emails, orgs = {}, teams = [] } = grant.user;
    if (pathname === '/api/v3/user') return answer({ id, login, name: null, email: null });
    const [scope, items] = {
      '/api/v3/user/emails': [
        'user:email',
        Object.entries(emails).map(([email, verified], index) => ({
          email,
          verified,
          primary: index === 0,
        })),
      ],
      '/api/v3/user/memberships/orgs': [
        'read:org',
        Object.entries(orgs).map(([login, state]) => ({ state, organization: { login } })),
      ],
      '/api/v3/user/teams': [
        'read:org',
        teams
          .map((team) => team.split('/'))
          .map(([login, slug]) => ({ slug, organization: { login } })),
      ],
    }[pathname];
    if (!grant.scope.includes(scope)) return answer({ message: 'Not Found' }, 404);
    const [size, page] = [
      Math.min(query.get('per_page') ?? 30, 100),
      Number(query.get('page') ?? 1),
    ];
    const link = `<${url}${pathname}?per_page=${size}&page=${page + 1}>; rel="next"`;
    answer(
      items.slice((page - 1) * size, page * size),
      200,
      items.length > page * size ? { link } : {},
    );
  });
  return github;
}
