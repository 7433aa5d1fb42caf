import { parseKnownFiles } from '@smithy/shared-ini-file-loader';
import type { AwsProfile } from '@/lib/contracts/targets';
import { shellWordIfNeeded } from '@/lib/domain/compose/shell';
import { entryOf } from '@/lib/domain/template/types';

type Profiles = Awaited<ReturnType<typeof parseKnownFiles>>;

async function readProfiles(): Promise<Profiles> {
  const sections = await parseKnownFiles({ ignoreCache: true });
  return Object.fromEntries(
    Object.entries(sections).filter(([name]) => !/^(sso-session|services)\./.test(name)),
  );
}

export async function listProfiles(): Promise<AwsProfile[]> {
  const profiles = await readProfiles();
  return Object.entries(profiles)
    .map(([name, { region = null }]) => ({
      name,
      region,
      sso: loginOf(profiles, name)?.sso ?? false,
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

export function profileInUse(named: string | null): string {
  return named ?? (process.env.AWS_PROFILE || 'default');
}

/** Where the AWS CLI would send this profile's calls, if not to AWS. */
export async function configuredEndpoint(named: string | null): Promise<string | null> {
  const profile = entryOf(await readProfiles(), profileInUse(named));
  const ignored =
    process.env.AWS_IGNORE_CONFIGURED_ENDPOINT_URLS ?? profile?.ignore_configured_endpoint_urls;
  if (ignored?.toLowerCase() === 'true') return null;
  return process.env.AWS_ENDPOINT_URL || profile?.endpoint_url || null;
}

/** Whether the profile exists, and the command that renews its login if it rests on one. */
export async function inspectProfile(
  name: string,
): Promise<{ exists: boolean; loginCommand?: string }> {
  const profiles = await readProfiles();
  const login = loginOf(profiles, name);
  return {
    exists: Object.hasOwn(profiles, name),
    loginCommand:
      login &&
      `aws ${login.sso ? 'sso login' : 'login'} --profile ${shellWordIfNeeded(login.profile)}`,
  };
}

/** A profile that assumes a role signs in through its source profile. */
function loginOf(profiles: Profiles, start: string): { profile: string; sso: boolean } | undefined {
  const visited = new Set<string>();
  for (let name: string | undefined = start; name && !visited.has(name);) {
    visited.add(name);
    const profile: Profiles[string] | undefined = entryOf(profiles, name);
    if (profile?.sso_session ?? profile?.sso_start_url) return { profile: name, sso: true };
    if (profile?.login_session) return { profile: name, sso: false };
    name = profile?.source_profile;
  }
  return undefined;
}
