import type { Principal } from '@/lib/contracts/principals';
import { recordAudit } from '@/lib/server/db/audit';
import { announceAccessChange } from '@/lib/server/db/changes';
import { requireAdmin, type Context } from '../context';
import { principalView, requirePrincipal } from './view';

export async function revokeTokens(context: Context, name: string): Promise<Principal> {
  requireAdmin(context, 'revoke tokens');
  return context.db.$transaction(async (tx) => {
    const account = await requirePrincipal(tx, 'service_account', name);
    const { count } = await tx.apiToken.deleteMany({ where: { principalId: account.id } });
    if (count > 0)
      await recordAudit(tx, context.actor, 'token.revoke', account, {
        count,
        before: { tokens: count },
        after: { tokens: 0 },
      });
    await announceAccessChange(tx);
    return { ...principalView(account), tokenCount: 0 };
  });
}
