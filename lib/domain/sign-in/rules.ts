import { ROLES, type Role } from '../roles';
import { domainOf, type Profile } from './profile';

export interface JoinRules {
  domains: string[];
  groups: string[];
  organizations: string[];
}

export function isAmong(name: string, names: string[] | null): boolean {
  return (names ?? []).some((each) => each.toLowerCase() === name.toLowerCase());
}

/** The first rule that lets them in. Without rules, nobody gets in. */
export function ruleMet({ domains, groups, organizations }: JoinRules, profile: Profile) {
  const met = (kind: string, allowed: string[], theirs: string[] | null) =>
    allowed.filter((name) => isAmong(name, theirs)).map((name) => `${kind} ${name}`);
  return [
    ...met('domain', domains, profile.addresses.map(domainOf)),
    ...met('group', groups, profile.groups),
    ...met('organisation', organizations, profile.organizations),
  ].at(0);
}

/** Who may join, such as "people with an address at example.com". */
export function describeRules({ domains, groups, organizations }: JoinRules): string | undefined {
  const anyOf = (names: string[]) =>
    new Intl.ListFormat('en', { type: 'disjunction' }).format(names);
  const parts = [
    domains.length > 0 && `with an address at ${anyOf(domains)}`,
    groups.length > 0 && `in the group ${anyOf(groups)}`,
    organizations.length > 0 && `in the organisation ${anyOf(organizations)}`,
  ].filter(Boolean);
  return parts.length > 0 ? `people ${parts.join(', or ')}` : undefined;
}

export function highestOf(roles: (Role | null | undefined)[]): Role | undefined {
  return ROLES.find((role) => roles.includes(role));
}

export interface Standing {
  role: Role;
  roleProviderId: string | null;
  givenRole: Role | null;
}

/** A provider raises a role that an admin or another provider gave, and takes back only its own. */
export function standingAfter(
  { role, roleProviderId, givenRole }: Standing,
  provider: { id: string; defaultRole: Role },
  mapped: Role | undefined,
): Standing {
  const isAnothers = roleProviderId !== null && roleProviderId !== provider.id;
  if (isAnothers && highestOf([role, mapped]) === role) return { role, roleProviderId, givenRole };
  const given = roleProviderId === null ? role : givenRole;
  const next = highestOf([given, mapped]) ?? provider.defaultRole;
  return next === given
    ? { role: next, roleProviderId: null, givenRole: null }
    : { role: next, roleProviderId: provider.id, givenRole: given };
}
