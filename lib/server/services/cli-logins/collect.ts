import type { CollectedLogin } from '@/lib/contracts/cli-logins';
import { asActor } from '@/lib/server/core/actor';
import { Refusal } from '@/lib/server/core/errors';
import { sha256 } from '@/lib/server/core/ids';
import type { Runtime } from '../context';
import { keepFromRemoval } from '../principals/view';
import { storeToken } from '../tokens/issue';

export async function collectLogin({ db }: Runtime, secret: string): Promise<CollectedLogin> {
  const where = { secretHash: sha256(secret), expiresAt: { gt: new Date() } };
  const over = new Refusal('not_found', 'The code has expired, so run "stacklease login" again.');
  const login = await db.cliLogin.findUnique({ where, include: { principal: true } });
  if (!login) throw over;
  const { principal, approved, machine, scope, ttlSeconds } = login;
  if (!principal) return { status: 'waiting' };
  if (!approved) throw new Refusal('forbidden', 'The login was denied in the browser.');
  return db.$transaction(async (tx) => {
    await keepFromRemoval(tx, principal);
    if ((await tx.cliLogin.deleteMany({ where })).count === 0) throw over;
    const issued = await storeToken(tx, asActor(principal, 'session'), {
      principalId: principal.id,
      name: `Command line on ${machine}`,
      scope,
      expiresAt: new Date(Date.now() + ttlSeconds * 1000),
    });
    return { status: 'approved', issued };
  });
}
