import type { CliLogin } from '@/lib/contracts/cli-logins';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import type { Context } from '../context';
import { keepFromRemoval } from '../principals/view';

export async function findLogin(
  { db }: Pick<Context, 'db'>,
  code: string,
): Promise<CliLogin | undefined> {
  const row = await db.cliLogin.findUnique({ where: { code, expiresAt: { gt: new Date() } } });
  if (!row) return undefined;
  const { machine, address, scope, ttlSeconds, createdAt, approved } = row;
  return {
    code,
    machine,
    address,
    scope,
    ttlSeconds,
    createdAt: createdAt.toISOString(),
    approved,
  };
}

export async function answerLogin(
  context: Context,
  code: string,
  approved: boolean,
): Promise<CliLogin> {
  const { db, actor } = context;
  // Otherwise a token could get itself a successor with a wider scope and a longer life.
  if (actor.via !== 'session')
    throw new Refusal(
      'forbidden',
      'Only a person in a browser can answer a login. Open the link that the command printed.',
    );
  const login = await findLogin(context, code);
  if (!login)
    throw new Refusal(
      'not_found',
      `No login is waiting with the code ${code}. Run "stacklease login" again.`,
    );
  return db.$transaction(async (tx) => {
    await keepFromRemoval(tx, actor);
    const { count } = await tx.cliLogin.updateMany({
      where: { code, approved: null },
      data: { approved, principalId: actor.id },
    });
    if (count === 0) throw new Refusal('conflict', 'This login has been answered already.');
    const { machine, address, scope } = login;
    await recordAudit(tx, actor, approved ? 'login.approve' : 'login.deny', actor, {
      machine,
      address,
      scope,
      before: { status: 'waiting' },
      after: { status: approved ? 'approved' : 'denied' },
    });
    return { ...login, approved };
  });
}
