import { domainOf, readAddress, readName, type Profile } from './profile';

type Claims = Record<string, unknown>;

interface Reading {
  groupsClaim: string;
  trustAddresses: boolean;
}

const GOOGLE = 'https://accounts.google.com';

/** Providers differ in which of the two answers holds a claim: Okta may give groups only in userinfo. */
export function profileOfClaims(
  idToken: Claims & { iss: string; sub: string },
  userinfo: Claims,
  reading: Reading,
): Profile {
  const claims = { ...userinfo, ...idToken };
  // Entra ID gives no `email` for someone without a mailbox.
  const address = readAddress(claims.email ?? claims.preferred_username ?? claims.upn);
  const sources = [idToken, userinfo];
  const groups = sources.flatMap((source) => textsOf(claimAt(source, reading.groupsClaim)));
  const isVerified = address !== undefined && vouchesFor(address, sources, reading);
  return {
    issuer: idToken.iss,
    subject: idToken.sub,
    name: readName(claims.name),
    addresses: isVerified ? [address] : [],
    claimed: address ?? readName(claims.preferred_username ?? idToken.sub) ?? 'someone',
    groups: groups.length === 0 && isOverage(idToken, reading) ? null : [...new Set(groups)],
    organizations: [],
  };
}

function vouchesFor(address: string, sources: Claims[], { trustAddresses }: Reading): boolean {
  // A verdict counts only for the address beside it. `xms_edov` is Entra ID's.
  const verdicts = sources
    .filter(({ email }) => readAddress(email) === address)
    .flatMap(({ email_verified, xms_edov }) => [email_verified, xms_edov])
    .filter((verdict) => verdict !== undefined && verdict !== null);
  if (verdicts.length === 0) return trustAddresses;
  // Cognito gives them as text.
  if (!verdicts.every((verdict) => /^(true|1)$/i.test(String(verdict)))) return false;
  // Anyone can keep a private Google account under a company's address. Only Workspace's have `hd`.
  const isGoogle = sources.some(({ iss }) => iss === GOOGLE);
  return !isGoogle || domainOf(address) === 'gmail.com' || sources.some(({ hd }) => hd);
}

/** Past 200 groups, Entra ID gives a pointer in their place. */
function isOverage(idToken: Claims, { groupsClaim }: Reading): boolean {
  const pointer = claimAt(idToken._claim_names, groupsClaim);
  return Boolean(pointer ?? (groupsClaim === 'groups' && idToken.hasgroups));
}

/** A name with dots is a claim's own, as Auth0's are, or else a path, as in Keycloak. */
function claimAt(claims: unknown, name: string): unknown {
  const step = (value: unknown, key: string) =>
    value && typeof value === 'object' && Object.hasOwn(value, key)
      ? (value as Claims)[key]
      : undefined;
  return step(claims, name) ?? name.split('.').reduce(step, claims);
}

function textsOf(value: unknown): string[] {
  return [value].flat().filter((each) => typeof each === 'string');
}
