import type { Guardrail } from '@/lib/contracts/guardrails';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { requireAdmin, type Context } from '../context';
import { settingsOf } from './put';
import { guardrailView, ruleOf, takeTurn } from './rows';

/** What waits for its approvers goes on waiting, so that nothing starts unseen. */
export async function removeGuardrail(context: Context, name: string): Promise<Guardrail> {
  requireAdmin(context, 'remove guardrails');
  return context.db.$transaction(async (tx) => {
    await takeTurn(tx, { always: true });
    const row = await tx.guardrail.findUnique({ where: { name } });
    if (!row) throw new Refusal('not_found', `There is no guardrail called ${name}.`);
    await tx.guardrail.deleteMany({ where: { name } });
    const rule = ruleOf(row);
    await recordAudit(tx, context.actor, 'guardrail.remove', row, {
      before: settingsOf(rule),
      after: null,
    });
    return guardrailView(rule);
  });
}
