import type { ListedRate, PutRate, RateParams } from '@/lib/contracts/rates';
import { recordAudit } from '@/lib/server/db/audit';
import { databaseNow } from '@/lib/server/db/clock';
import { requireAdmin, type Context } from '../context';
import { auditedRate, listed, lockRates, rateOf, ratesInForce } from './rate-rows';
import { startEdition, subjectOf } from './rate-rows';

/** It counts from now on. What has been spent stays as it was priced. */
export async function putRate(
  context: Context,
  { region, key }: RateParams,
  { price, source: given }: PutRate,
): Promise<ListedRate> {
  requireAdmin(context, 'change a rate');
  const { db, actor } = context;
  const source = given || `Set by ${actor.name}`;
  return db.$transaction(async (tx) => {
    await lockRates(tx);
    const [before] = await ratesInForce(tx, region, key);
    const isEdited = before?.origin === 'admin';
    if (isEdited && before.price === price && before.source === source) return before;
    const id = { region, key, origin: 'admin' as const };
    const columns = { price, source, asOf: await databaseNow(tx) };
    const row = await tx.rate.upsert({
      where: { region_key_origin: id },
      create: { ...id, ...columns },
      update: columns,
    });
    await startEdition(tx);
    const after = listed(rateOf(row), isEdited ? before.listPrice : before?.price);
    await recordAudit(tx, actor, 'rate.set', subjectOf(id), {
      before: auditedRate(before),
      after: auditedRate(after),
    });
    return after;
  });
}
