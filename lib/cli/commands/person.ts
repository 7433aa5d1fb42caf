import type { Command } from 'commander';
import type { Principal, PutPerson } from '@/lib/contracts/principals';
import { examples } from '../arguments';
import { table } from '../output/layout';
import { describeRemoval } from '../output/removal';
import { reference } from '../parsers';
import { DEFAULT_ROLE, listPrincipals, roleOption } from '../principals';
import { addConfirmation, goAhead } from '../prompts';
import { remote, type Portal } from '../remote';

export function addPerson(program: Command): void {
  const person = program
    .command('person')
    .description('Manage who may sign in')
    .addHelpText(
      'after',
      examples('person add name@example.com --role admin', 'person link name@example.com'),
    );

  person
    .command('list')
    .description('List people and service accounts (admins)')
    .action(remote(async ({ api, show }) => show(await listPrincipals(api), describeAll)));

  person
    .command('add')
    .description('Add a person, or change their role or name (admins)')
    .argument('<email>', 'their address', reference)
    .addOption(roleOption())
    .option('--name <name>', 'the name to show')
    .option('--confirm-address', 'vouch for an address that they typed in to accept an invitation')
    .action(remote(add));

  person
    .command('link')
    .description('Print a one-time link that signs a person in (admins)')
    .argument('<email>', 'their address', reference)
    .action(
      remote(async ({ api, show }, email: string) => {
        show(await api.createSignInLink({ params: { email } }), ({ url }) => url);
      }),
    );

  person
    .command('unlink')
    .description('Forget which accounts at sign-in providers are theirs (admins)')
    .argument('<email>', 'their address', reference)
    .action(
      remote(async ({ api, show }, email: string) =>
        show(
          await api.unlinkIdentities({ params: { email } }),
          ({ name }) => `No account is linked to ${name} now.`,
        ),
      ),
    );

  addConfirmation(person.command('remove'), 'remove them')
    .description('End their access, and hand over their environments (admins)')
    .argument('<email>', 'their address', reference)
    .option('--hand-over-to <email>', 'who gets what they own (you, unless given)', reference)
    .action(remote(remove));
}

async function add(
  { api, show }: Portal,
  email: string,
  { role, name, confirmAddress }: Partial<PutPerson> & { confirmAddress?: true },
) {
  const existing = (await listPrincipals(api)).find((found) => found.email === email.toLowerCase());
  const body = {
    role: role ?? existing?.role ?? DEFAULT_ROLE,
    name,
    addressConfirmed: confirmAddress,
  };
  show(await api.putPerson({ params: { email }, body }), (saved) => [
    `${saved.email} has the role ${saved.role}.`,
    `Get their sign-in link with: stacklease person link ${saved.email}`,
  ]);
}

async function remove(
  { api, show }: Portal,
  email: string,
  { handOverTo, yes }: { handOverTo?: string; yes?: boolean },
) {
  const question = `Remove ${email}, and hand their environments over to ${handOverTo ?? 'you'}?`;
  if (!yes && !(await goAhead(question, 'Nobody was removed.'))) return;
  show(await api.removePerson({ params: { email }, query: { handOverTo } }), describeRemoval);
}

function describeAll(principals: Principal[]): string[] {
  return table(principals, {
    name: ({ name }) => name,
    kind: ({ kind }) => (kind === 'person' ? 'person' : 'service account'),
    role: ({ role }) => role,
    contact: ({ email, contact, addressConfirmed }) =>
      (email ?? contact ?? '-') + (addressConfirmed ? '' : ' (unconfirmed)'),
    teams: ({ teams }) => teams.join(', ') || '-',
    tokens: ({ tokenCount }) => `${tokenCount}`,
  });
}
