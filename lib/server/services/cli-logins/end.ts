import { asActor } from '@/lib/server/core/actor';
import { sha256 } from '@/lib/server/core/ids';
import type { Runtime } from '../context';
import { deleteToken } from '../tokens/revoke';

/** Whoever has a token may end it, whatever its scope. An unknown one is ended already. */
export async function endLogin({ db }: Runtime, token: string): Promise<void> {
  await db.$transaction(async (tx) => {
    const row = await tx.apiToken.findUnique({
      where: { tokenHash: sha256(token) },
      include: { principal: true },
    });
    if (row) await deleteToken(tx, asActor(row.principal, 'token'), row);
  });
}
