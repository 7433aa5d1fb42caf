import type { ListedRate, RateParams } from '@/lib/contracts/rates';
import { recordAudit } from '@/lib/server/db/audit';
import { requireAdmin, type Context } from '../context';
import { auditedRate, lockRates, ratesInForce, startEdition, subjectOf } from './rate-rows';

/** A rate that nobody has edited stays as it is. */
export async function resetRate(
  context: Context,
  { region, key }: RateParams,
): Promise<{ rate: ListedRate | null }> {
  requireAdmin(context, 'change a rate');
  return context.db.$transaction(async (tx) => {
    await lockRates(tx);
    const [before] = await ratesInForce(tx, region, key);
    if (before?.origin !== 'admin') return { rate: before ?? null };
    await tx.rate.deleteMany({ where: { region, key, origin: 'admin' } });
    await startEdition(tx);
    const [after] = await ratesInForce(tx, region, key);
    await recordAudit(tx, context.actor, 'rate.reset', subjectOf(before), {
      before: auditedRate(before),
      after: auditedRate(after),
    });
    return { rate: after ?? null };
  });
}
