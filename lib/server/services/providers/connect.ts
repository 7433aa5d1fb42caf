import { redirectUriOf } from '@/lib/domain/sign-in/paths';
import { github } from '@/lib/server/auth/providers/github';
import { oidc } from '@/lib/server/auth/providers/oidc';
import type { Protocol, Registration } from '@/lib/server/auth/providers/protocol';
import type { Runtime } from '../context';
import { needsGroups, type ProviderRow } from './rows';

/** How to talk to a provider, and as which client. */
export function connectTo(
  { keyring, publicUrl }: Runtime,
  row: ProviderRow,
): [Protocol, Registration] {
  const { url, clientId, scopes, groupsClaim, trustAddresses } = row;
  return [
    { oidc, github }[row.kind],
    {
      url,
      clientId,
      scopes,
      groupsClaim,
      trustAddresses,
      clientSecret: keyring.open(row.sealedSecret, row.id),
      redirectUri: redirectUriOf(publicUrl, row.name),
      needsGroups: needsGroups(row),
    },
  ];
}
