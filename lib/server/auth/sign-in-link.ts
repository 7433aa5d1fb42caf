import type { SignInLink } from '@/lib/contracts/principals';
import { MINUTE_MS } from '@/lib/domain/duration';
import { newSecret, sha256 } from '@/lib/server/core/ids';
import type { Keyring } from '@/lib/server/core/keyring';
import type { Tx } from '@/lib/server/db/client';

export const LINK_PROVIDER = 'link';

/** Makes the link that next-auth would have mailed. Only the token's hash is stored. */
export async function storeSignInLink(
  tx: Tx,
  { keyring, publicUrl }: { keyring: Keyring; publicUrl: string },
  email: string,
  validMinutes: number,
): Promise<SignInLink> {
  const token = newSecret();
  const expiresAt = new Date(Date.now() + validMinutes * MINUTE_MS);
  await tx.signInLink.create({
    data: { tokenHash: sha256(token + keyring.authSecret), email, expiresAt },
  });
  const query = new URLSearchParams({ token, email });
  return {
    url: `${publicUrl}/api/auth/callback/${LINK_PROVIDER}?${query}`,
    expiresAt: expiresAt.toISOString(),
  };
}
