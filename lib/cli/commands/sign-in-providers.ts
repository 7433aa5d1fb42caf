import { Option, type Command } from 'commander';
import type { Api } from '@/lib/client/api';
import { settingsOf, type Provider, type PutProvider } from '@/lib/contracts/sign-in';
import { normalizeName } from '@/lib/domain/names';
import { ROLES, type Role } from '@/lib/domain/roles';
import { PROVIDER_KINDS } from '@/lib/domain/sign-in/profile';
import { isAmong } from '@/lib/domain/sign-in/rules';
import { subcommandsOf } from '../arguments';
import { EXIT_CODES } from '../exit';
import { describeChecks, describeProvider, describeProviders } from '../output/providers';
import { addReference, reference } from '../parsers';
import { roleOption } from '../principals';
import { refusal } from '../problems';
import { addConfirmation, askForText, canAsk, goAhead } from '../prompts';
import { remote, type Portal } from '../remote';

type SetOptions = Partial<
  PutProvider & Record<'domain' | 'group' | 'organization' | 'scope', string[]>
>;

/** A group's name may hold commas and spaces, as an LDAP name does. */
const addWhole = (text: string, earlier: string[] = []) =>
  text.trim() ? [...earlier, text] : earlier;
const addWords = (text: string, earlier: string[] = []) => [
  ...earlier,
  ...text.split(/[\s,]+/).filter(Boolean),
];

export function addProviders(signIn: Command): void {
  const onOne = subcommandsOf(signIn, '<name>', "the provider's name");

  signIn
    .command('list')
    .description('List the providers')
    .action(
      remote(async ({ api, show }) => show((await api.listProviders()).items, describeProviders)),
    );

  onOne('show', "Show a provider's settings and its redirect URI").action(
    remote(async ({ api, show }, name: string) =>
      show(await requireProvider(api, name), describeProvider),
    ),
  );

  onOne('set', 'Add or change a provider')
    .addOption(new Option('--kind <kind>', 'needed for a new one').choices(PROVIDER_KINDS))
    .option('--url <url>', "the issuer, or a GitHub Enterprise's address")
    .option('--client-id <id>', 'needed for a new one')
    .addOption(
      new Option('--client-secret <secret>', 'asked for, for a new one').env(
        'STACKLEASE_CLIENT_SECRET',
      ),
    )
    .option('--label <text>', 'shown on its button')
    .option('--domain <domain>', 'lets in verified addresses there', addWords)
    .option('--group <group>', "lets in its members; GitHub's are ORG/TEAM", addWhole)
    .option('--organization <name>', "lets in a GitHub organisation's members", addWords)
    .addOption(
      new Option('--default-role <role>', 'where no group gives one').choices(ROLES.slice(1)),
    )
    .option('--groups-claim <claim>', 'the claim that lists groups (at first groups)')
    .option('--scope <scope>', 'asked for besides openid, email and profile', addWords)
    .option('--trust-addresses', 'take an address as verified where the provider does not say')
    .option('--no-trust-addresses', 'do not')
    .option('--enabled', 'offer it on the sign-in page')
    .option('--no-enabled', 'turn it off')
    .addHelpText(
      'after',
      '\nSettings that you do not name are kept. --domain, --group, --organization and --scope\nmay be repeated, and replace their whole list. An empty value ("") empties it.',
    )
    .action(remote(set));

  onOne('map', 'Set the role and teams that a group gives; with neither, it gives nothing')
    .argument('<group>', "the group's name or id", reference)
    .addOption(roleOption('the highest of several counts'))
    .option('--team <name>', 'may be repeated', addReference)
    .action(remote(map));

  onOne('test', "Check a provider's address, client and rules").action(
    remote(async ({ api, show }, name: string) => {
      const result = await api.testProvider({ params: { name } });
      if (!result.ok) process.exitCode = EXIT_CODES.failure;
      show(result, describeChecks);
    }),
  );

  addConfirmation(onOne('remove', 'Remove a provider; its people stay'), 'remove it').action(
    remote(async ({ api, show }, name: string, { yes }: { yes?: boolean }) => {
      if (
        !yes &&
        !(await goAhead(
          `Remove ${name}, so that nobody signs in through it?`,
          'Nothing was removed.',
        ))
      )
        return;
      show(
        await api.removeProvider({ params: { name } }),
        (gone) => `Removed the provider ${gone.name}.`,
      );
    }),
  );
}

async function findProvider(api: Api, name: string): Promise<Provider | undefined> {
  return (await api.listProviders()).items.find((each) => each.name === normalizeName(name));
}

async function requireProvider(api: Api, name: string): Promise<Provider> {
  const found = await findProvider(api, name);
  if (!found) throw refusal('not_found', `There is no sign-in provider called ${name}.`);
  return found;
}

async function set({ api, show }: Portal, name: string, options: SetOptions & { json?: boolean }) {
  const { json, domain, group, organization, scope, ...given } = options;
  const present = await findProvider(api, name);
  const { kind, clientId, ...settings } = { ...(present && settingsOf(present)), ...given };
  if (!kind || !clientId)
    throw refusal('invalid_input', 'A new provider needs --kind and --client-id.');
  const faultOf = (typed: string) => (typed.trim() ? undefined : 'Give the client secret.');
  const body = {
    ...{ kind, clientId, ...settings },
    clientSecret:
      given.clientSecret ||
      (!present && canAsk()
        ? await askForText('Client secret', { secret: true, faultOf })
        : undefined),
    domains: domain ?? settings.domains,
    groups: group ?? settings.groups,
    organizations: organization ?? settings.organizations,
    scopes: scope ?? settings.scopes,
  };
  show(await api.putProvider({ params: { name }, body }), (saved) => [
    ...describeProvider(saved),
    '',
    `Register the redirect URI at the provider, and try "stacklease sign-in test ${saved.name}".`,
  ]);
}

async function map(
  { api, show }: Portal,
  name: string,
  group: string,
  { role, team = [] }: { role?: Role; team?: string[] },
) {
  const settings = settingsOf(await requireProvider(api, name));
  const mappings = [
    ...settings.mappings.filter((mapping) => !isAmong(group, [mapping.group])),
    ...(role || team[0] ? [{ group, role, team: team[0] }] : []),
    ...team.slice(1).map((each) => ({ group, team: each })),
  ];
  show(
    await api.putProvider({ params: { name }, body: { ...settings, mappings } }),
    describeProvider,
  );
}
