import type { Actor } from '@/lib/server/core/actor';
import { sha256 } from '@/lib/server/core/ids';
import type { Runtime } from '@/lib/server/services/context';
import { ADDRESS_HEADER } from './client-address';

/** Adds what the audit log keeps of a request: where it came from, and with which stored token. */
export async function withClient({ db }: Runtime, actor: Actor, headers: Headers): Promise<Actor> {
  const bearer =
    actor.token &&
    headers
      .get('authorization')
      ?.replace(/^Bearer/i, '')
      .trim();
  const token = bearer
    ? await db.apiToken.findUnique({
        where: { tokenHash: sha256(bearer) },
        select: { id: true, name: true },
      })
    : null;
  return { ...actor, client: { address: headers.get(ADDRESS_HEADER), token } };
}
