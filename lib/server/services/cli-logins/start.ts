import { randomInt } from 'node:crypto';
import { loginCodeSchema, type StartedLogin, type StartLogin } from '@/lib/contracts/cli-logins';
import { MINUTE_MS } from '@/lib/domain/duration';
import { CLI_LOGIN_PAGE } from '@/lib/domain/sign-in/paths';
import { newSecret, sha256 } from '@/lib/server/core/ids';
import type { Runtime } from '../context';

const WAIT_MS = 10 * MINUTE_MS;
/** No vowels, so no words, and no digits to mistake for letters. */
const LETTERS = 'BCDFGHJKLMNPQRSTVWXZ';

export async function startLogin(
  { db, publicUrl }: Runtime,
  { machine, scope, ttl }: StartLogin,
  address: string,
): Promise<StartedLogin> {
  const secret = newSecret();
  const code = loginCodeSchema.parse(
    Array.from({ length: 8 }, () => LETTERS[randomInt(LETTERS.length)]).join(''),
  );
  const expiresAt = new Date(Date.now() + WAIT_MS);
  await db.cliLogin.deleteMany({ where: { expiresAt: { lt: new Date() } } });
  await db.cliLogin.createMany({
    data: { secretHash: sha256(secret), code, machine, address, scope, ttlSeconds: ttl, expiresAt },
  });
  return {
    secret,
    code,
    url: `${publicUrl}${CLI_LOGIN_PAGE}?code=${code}`,
    expiresAt: expiresAt.toISOString(),
  };
}
