import type { Token } from '@/lib/contracts/tokens';
import type { Actor } from '@/lib/server/core/actor';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { announceAccessChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import type { Context } from '../context';
import { requireFullScope } from './issue';
import { tokenInclude, tokenState, tokensVisibleTo, tokenView, type TokenRow } from './view';

export async function revokeToken(context: Context, id: string): Promise<Token> {
  requireFullScope(context, 'revoke tokens');
  return context.db.$transaction(async (tx) => {
    const row = await tx.apiToken.findFirst({
      where: { id, ...tokensVisibleTo(context) },
      include: tokenInclude,
    });
    if (!row) throw new Refusal('not_found', `There is no token ${id}.`);
    await deleteToken(tx, context.actor, row);
    return tokenView(row);
  });
}

export async function deleteToken(tx: Tx, actor: Actor, row: TokenRow): Promise<void> {
  await tx.apiToken.deleteMany({ where: { id: row.id } });
  await recordAudit(tx, actor, 'token.revoke', row.principal, {
    tokenId: row.id,
    name: row.name,
    before: tokenState(row),
    after: null,
  });
  await announceAccessChange(tx);
}
