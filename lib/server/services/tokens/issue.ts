import { LONGEST_TOKEN_DAYS, type IssuedToken, type IssueToken } from '@/lib/contracts/tokens';
import { DAY } from '@/lib/domain/typed-time';
import type { ApiToken } from '@/lib/generated/prisma/client';
import type { Actor } from '@/lib/server/core/actor';
import { invalidField, Refusal } from '@/lib/server/core/errors';
import { newId, newSecret, sha256 } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { isAdmin, requireAdmin, type Context } from '../context';
import { keepFromRemoval, requirePrincipal } from '../principals/view';
import { tokenInclude, tokenState, tokenView } from './view';

export async function issueToken(
  context: Context,
  { name, scope, ttl, serviceAccount }: IssueToken,
): Promise<IssuedToken> {
  const { db, actor } = context;
  requireFullScope(context, 'make tokens');
  if (serviceAccount !== undefined) requireAdmin(context, 'make tokens for service accounts');
  const expiresAt = expiryOf(context, ttl);
  return db.$transaction(async (tx) => {
    await keepFromRemoval(tx, actor);
    const owner =
      serviceAccount === undefined
        ? actor
        : await requirePrincipal(tx, 'service_account', serviceAccount);
    return storeToken(tx, actor, { principalId: owner.id, name, scope, expiresAt });
  });
}

export async function storeToken(
  tx: Tx,
  actor: Actor,
  settings: Pick<ApiToken, 'principalId' | 'name' | 'scope' | 'expiresAt'>,
): Promise<IssuedToken> {
  // The prefix lets secret scanners and people tell what it is.
  const token = `stacklease_${newSecret()}`;
  const row = await tx.apiToken.create({
    data: { id: newId('tok'), tokenHash: sha256(token), ...settings },
    include: tokenInclude,
  });
  const after = tokenState(row);
  await recordAudit(tx, actor, 'token.create', row.principal, {
    tokenId: row.id,
    ...after,
    before: null,
    after,
  });
  return { ...tokenView(row), token };
}

export function requireFullScope({ actor: { token } }: Context, toDo: string): void {
  if (!token || token.scope === 'full') return;
  throw new Refusal(
    'forbidden',
    `A token with the scope "${token.scope}" cannot ${toDo}. Its owner or an admin can, on the Tokens page.`,
  );
}

/** A token that makes another cannot be outlived by it. */
function expiryOf(context: Context, ttl: IssueToken['ttl']): Date | null {
  const seconds = ttl === 'never' ? Infinity : ttl;
  if (seconds > LONGEST_TOKEN_DAYS * DAY && !isAdmin(context))
    throw invalidField(
      'ttl',
      'ttl_too_long',
      `A token may last up to ${LONGEST_TOKEN_DAYS}d. Only an admin can make one that lasts longer.`,
      `${LONGEST_TOKEN_DAYS}d`,
    );
  const end = Math.min(
    Date.now() + seconds * 1000,
    context.actor.token?.expiresAt?.getTime() ?? Infinity,
  );
  return Number.isFinite(end) ? new Date(end) : null;
}
