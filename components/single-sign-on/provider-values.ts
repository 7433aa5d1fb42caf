import type { Provider } from '@/lib/contracts/sign-in';
import type { Role } from '@/lib/domain/roles';
import { GITHUB_URL } from '@/lib/domain/sign-in/profile';

export function valuesOf(provider: Provider | undefined) {
  return {
    name: provider?.name ?? '',
    kind: provider?.kind ?? 'oidc',
    label: provider?.label ?? '',
    url: provider && provider.url !== GITHUB_URL ? provider.url : '',
    clientId: provider?.clientId ?? '',
    clientSecret: '',
    enabled: provider?.enabled ?? true,
    scopes: provider?.scopes.join(' ') ?? '',
    groupsClaim: provider?.groupsClaim ?? '',
    trustAddresses: provider?.trustAddresses ?? false,
    domains: provider?.domains.join(', ') ?? '',
    organizations: provider?.organizations.join(', ') ?? '',
    groups: provider?.groups.join('\n') ?? '',
    defaultRole: provider?.defaultRole ?? 'developer',
    mappings: (provider?.mappings ?? []).map(({ group, role, team }) => ({
      group,
      role: (role ?? '') as Role | '',
      team: team ?? '',
    })),
  };
}

export type ProviderValues = ReturnType<typeof valuesOf>;

const given = (text: string) => text.trim() || undefined;
const words = (text: string) => text.split(/[\s,;]+/).filter(Boolean);

export function requestOf({ name, ...values }: ProviderValues) {
  const isOidc = values.kind === 'oidc';
  return {
    ...values,
    label: given(values.label),
    url: given(values.url),
    clientSecret: given(values.clientSecret),
    groupsClaim: given(values.groupsClaim),
    scopes: isOidc ? words(values.scopes) : [],
    trustAddresses: isOidc && values.trustAddresses,
    domains: words(values.domains),
    organizations: isOidc ? [] : words(values.organizations),
    // A group's name may hold commas and spaces, as an LDAP name does.
    groups: values.groups.split('\n').filter(given),
    mappings: values.mappings
      .filter(({ group, role, team }) => given(group) ?? (role || team))
      .map(({ group, role, team }) => ({ group, role: role || undefined, team: given(team) })),
  };
}
