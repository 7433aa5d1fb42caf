import type { Provider, ProviderTest } from '@/lib/contracts/sign-in';
import { describeRules } from '@/lib/domain/sign-in/rules';
import { fields, table } from './layout';
import { color } from './print';

const whoJoins = (provider: Provider) =>
  describeRules(provider) ?? 'only people who were added or invited';

export function describeProviders(providers: Provider[]) {
  if (providers.length === 0)
    return 'No providers, so people sign in only with links. Add one with "stacklease sign-in set".';
  return table(providers, {
    name: ({ name, enabled }) => (enabled ? name : `${name} (off)`),
    kind: ({ kind }) => kind,
    address: ({ url }) => url,
    people: ({ peopleCount }) => `${peopleCount}`,
    'lets in': whoJoins,
  });
}

export function describeProvider(provider: Provider): string[] {
  const { name, label, kind, enabled, mappings } = provider;
  const settings = fields([
    ['Provider', `${name} (${kind}), ${enabled ? `offered as "${label}"` : 'turned off'}`],
    ['Address', provider.url],
    ['Client ID', provider.clientId],
    ['Redirect URI', provider.redirectUri],
    ['Lets in', whoJoins(provider)],
    ['Default role', provider.defaultRole],
    ['Groups claim', kind === 'oidc' ? provider.groupsClaim : null],
    ['More scopes', provider.scopes.join(' ') || null],
    ['Addresses', provider.trustAddresses ? 'trusted where the provider does not say' : null],
  ]);
  if (mappings.length === 0) return settings;
  const columns = table(mappings, {
    group: ({ group }) => group,
    role: ({ role }) => role ?? '-',
    team: ({ team }) => team ?? '-',
  });
  return [...settings, '', ...columns];
}

export function describeChecks({ checks }: ProviderTest): string[] {
  const marks = {
    passed: color.green('ok     '),
    warning: color.yellow('warning'),
    failed: color.red('failed '),
  };
  return checks.map(({ outcome, message }) => `${marks[outcome]}  ${message}`);
}
