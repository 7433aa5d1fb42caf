export const PROVIDER_KINDS = ['oidc', 'github'] as const;

export const GITHUB_URL = 'https://github.com';

/** What a provider says of whoever has signed in there. */
export interface Profile {
  issuer: string;
  subject: string;
  name: string | undefined;
  /** Those that the provider vouches for, in lower case, the main one first. */
  addresses: string[];
  /** What to call them in a refusal. It proves nothing. */
  claimed: string;
  /** Null where the provider has left them out for being too many. */
  groups: string[] | null;
  organizations: string[];
}

/** Lower-casing turns a few other letters into ASCII ones, which would make two addresses one. */
export function readAddress(value: unknown): string | undefined {
  if (typeof value !== 'string' || value.includes('\u212a')) return undefined;
  const address = value.trim().toLowerCase();
  return address.length <= 254 && /^[^\s@,"\p{C}]+@[^\s@,"\p{C}]+$/u.test(address)
    ? address
    : undefined;
}

export function readName(value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined;
  return [...value.replace(/[\p{Cc}\p{Cs}]/gu, '').trim()].slice(0, 100).join('') || undefined;
}

export function domainOf(address: string): string {
  return address.slice(address.lastIndexOf('@') + 1);
}

/** GitHub serves its API in three places, by the kind of installation. */
export function gitHubApiOf(url: string): string {
  const { origin, hostname } = new URL(url);
  const isHosted = hostname === 'github.com' || hostname.endsWith('.ghe.com');
  return isHosted ? `https://api.${hostname}` : `${origin}/api/v3`;
}
