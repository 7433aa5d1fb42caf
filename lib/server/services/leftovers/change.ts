import type { Leftover } from '@/lib/contracts/teardown';
import type { Prisma } from '@/lib/generated/prisma/client';
import { recordAudit } from '@/lib/server/db/audit';
import type { Context } from '../context';
import { leftoverInclude as include, leftoverView, type LeftoverRow } from './rows';

export function changeLine(
  { db, actor }: Context,
  row: LeftoverRow,
  action: string,
  data: Prisma.ReceiptLineUpdateInput,
): Promise<Leftover> {
  const { id, physicalId, resourceType, environment } = row;
  const stateOf = ({ dismissedAt, removingSince }: LeftoverRow) => ({
    dismissed: dismissedAt !== null,
    deleting: removingSince !== null,
  });
  return db.$transaction(async (tx) => {
    const changed = await tx.receiptLine.update({ where: { id }, data, include });
    await recordAudit(tx, actor, action, environment, {
      resourceType,
      physicalId,
      before: stateOf(row),
      after: stateOf(changed),
    });
    return leftoverView(changed);
  });
}
