import { Option, type Command } from 'commander';
import { allPages } from '@/lib/client/api';
import { USUAL_TOKEN_TTL, type Token } from '@/lib/contracts/tokens';
import { TOKEN_SCOPES, type TokenScope } from '@/lib/domain/roles';
import { examples } from '../arguments';
import { table } from '../output/layout';
import { ago, fromNow } from '../output/time';
import { reference } from '../parsers';
import { remote } from '../remote';

interface CreateOptions {
  scope?: TokenScope;
  ttl?: string;
  serviceAccount?: string;
}

export function addToken(program: Command): void {
  const token = program
    .command('token')
    .description('Make, list and revoke API tokens')
    .addHelpText(
      'after',
      examples(
        'token create laptop --ttl 30d',
        'token create nightly --service-account ci --scope read',
      ),
    );

  token
    .command('list')
    .description("List your tokens, or as an admin everyone's")
    .option('--owner <who>', "only a person's, by address, or a service account's", reference)
    .action(
      remote(async ({ api, show }, { owner }: { owner?: string }) =>
        show(await allPages((cursor) => api.listTokens({ query: { cursor, owner } })), describeAll),
      ),
    );

  token
    .command('create')
    .description('Print a new token, only this once')
    .argument('<name>', 'what it is for')
    .addOption(new Option('--scope <scope>', 'environments, unless given').choices(TOKEN_SCOPES))
    .option('--ttl <duration>', `${USUAL_TOKEN_TTL} unless given; admins may give "never"`)
    .option('--service-account <name>', "make it that account's (admins)", reference)
    .action(
      remote(async ({ api, show }, name: string, { scope, ttl, serviceAccount }: CreateOptions) =>
        show(
          await api.issueToken({ body: { name, scope, ttl, serviceAccount } }),
          (made) => made.token,
        ),
      ),
    );

  token
    .command('revoke')
    .description('Revoke one token')
    .argument('<id>', 'its id, from "token list"', reference)
    .action(
      remote(async ({ api, show }, id: string) =>
        show(
          await api.revokeToken({ params: { id } }),
          ({ name, owner }) => `Revoked the token ${name} of ${owner.name}.`,
        ),
      ),
    );
}

function describeAll(tokens: Token[]): string[] {
  if (tokens.length === 0) return ['There are no tokens. Make one with "stacklease token create".'];
  return table(tokens, {
    id: ({ id }) => id,
    name: ({ name }) => name,
    owner: ({ owner }) => owner.name,
    scope: ({ scope }) => scope,
    expires: ({ expired, expiresAt }) =>
      expired ? 'expired' : expiresAt ? fromNow(expiresAt) : 'never',
    used: ({ lastUsedAt }) => (lastUsedAt ? ago(lastUsedAt) : '-'),
  });
}
