import type { Command } from 'commander';
import type { Api } from '@/lib/client/api';
import type { Principal, PutServiceAccount } from '@/lib/contracts/principals';
import { normalizeName } from '@/lib/domain/names';
import { examples, subcommandsOf } from '../arguments';
import { table } from '../output/layout';
import { describeRemoval } from '../output/removal';
import { reference } from '../parsers';
import { DEFAULT_ROLE, listPrincipals, roleOption } from '../principals';
import { addConfirmation, goAhead } from '../prompts';
import { remote, type Portal } from '../remote';

export function addServiceAccount(program: Command): void {
  const serviceAccount = program
    .command('service-account')
    .description('Manage accounts and API tokens for scripts')
    .addHelpText('after', examples('service-account add ci', 'service-account token ci'));
  const onOne = subcommandsOf(serviceAccount, '<name>', "the service account's name");

  serviceAccount
    .command('list')
    .description('List the service accounts (admins)')
    .action(remote(async ({ api, show }) => show(await listAccounts(api), describeAll)));

  onOne('add', 'Add or change a service account (admins)')
    .addOption(roleOption())
    .option('--contact <email>', 'the person behind it (at first you)')
    .action(remote(add));

  onOne('token', 'Print a token that never expires, only this once (admins)').action(
    remote(async ({ api, show }, name: string) => {
      show(await api.createToken({ params: { name } }), ({ token }) => token);
    }),
  );

  onOne('revoke', 'Revoke all of its tokens (admins)').action(
    remote(async ({ api, show }, name: string) => {
      show(
        await api.revokeTokens({ params: { name } }),
        (account) => `Revoked all tokens of ${account.name}.`,
      );
    }),
  );

  addConfirmation(
    onOne('remove', 'End its tokens, and hand over its environments (admins)'),
    'remove it',
  )
    .option('--hand-over-to <email>', 'who gets what it owns (you, unless given)', reference)
    .action(remote(remove));
}

async function remove(
  { api, show }: Portal,
  name: string,
  { handOverTo, yes }: { handOverTo?: string; yes?: boolean },
) {
  const question = `Remove ${name}, and hand its environments over to ${handOverTo ?? 'you'}?`;
  if (!yes && !(await goAhead(question, 'Nothing was removed.'))) return;
  show(
    await api.removeServiceAccount({ params: { name }, query: { handOverTo } }),
    describeRemoval,
  );
}

async function add(
  { api, show }: Portal,
  name: string,
  { role, contact }: Partial<PutServiceAccount>,
) {
  const existing = (await listAccounts(api)).find((found) => found.name === normalizeName(name));
  const body = {
    role: role ?? existing?.role ?? DEFAULT_ROLE,
    contact: contact ?? existing?.contact ?? undefined,
  };
  show(await api.putServiceAccount({ params: { name }, body }), (saved) => [
    `${saved.name} has the role ${saved.role}.`,
    `Get a token with: stacklease service-account token ${saved.name}`,
  ]);
}

async function listAccounts(api: Api): Promise<Principal[]> {
  return (await listPrincipals(api)).filter(({ kind }) => kind === 'service_account');
}

function describeAll(accounts: Principal[]) {
  if (accounts.length === 0)
    return 'There are no service accounts. Add one with "stacklease service-account add".';
  return table(accounts, {
    name: ({ name }) => name,
    role: ({ role }) => role,
    contact: ({ contact }) => contact ?? '-',
    teams: ({ teams }) => teams.join(', ') || '-',
    tokens: ({ tokenCount }) => `${tokenCount}`,
  });
}
