import type { Estimate } from '@/lib/contracts/cost';
import type { Environment } from '@/lib/domain/checks/model/environment';
import type { Bill } from '@/lib/domain/cost/bill';
import { billOf } from '@/lib/domain/cost/bill-of';
import { keysOf, priceBill } from '@/lib/domain/cost/price';
import type { Tx } from '@/lib/server/db/client';
import { rateFinder } from './rate-rows';

/** What a launch or an update would cost at today's rates. */
export function estimateOf(
  tx: Tx,
  { evaluated, target }: { evaluated: Environment; target: { region: string } },
): Promise<Estimate> {
  return estimateOfBill(tx, billOf(evaluated), target.region);
}

export async function estimateOfBill(tx: Tx, bill: Bill, region: string): Promise<Estimate> {
  return priceBill(bill, region, await rateFinder(tx, region, keysOf(bill, region)));
}
