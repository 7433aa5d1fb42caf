import type { Estimate } from '@/lib/contracts/cost';
import { unevaluated, type Bill } from '@/lib/domain/cost/bill';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { estimateOfBill } from './estimate';

const NOT_BILLED = [unevaluated('All', 'Resources', 'They have yet to be evaluated')];

export async function storeBill(tx: Tx, revisionId: string, items: Bill): Promise<void> {
  await tx.bill.createMany({ data: { revisionId, items }, skipDuplicates: true });
}

/** A revision from before there were bills has none, until a chore makes it. */
export async function findBill(tx: Tx, revisionId: string): Promise<Bill | undefined> {
  const row = await tx.bill.findUnique({ where: { revisionId } });
  return row ? jsonColumn(row, 'items') : undefined;
}

export async function billOfRevision(tx: Tx, revisionId: string): Promise<Bill> {
  return (await findBill(tx, revisionId)) ?? NOT_BILLED;
}

export async function estimateOfRevision(
  tx: Tx,
  revisionId: string,
  region: string,
): Promise<Estimate> {
  return estimateOfBill(tx, await billOfRevision(tx, revisionId), region);
}
