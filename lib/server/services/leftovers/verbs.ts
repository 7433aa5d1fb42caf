import type { Page, PageQuery } from '@/lib/contracts/common';
import type { Leftover } from '@/lib/contracts/teardown';
import { isRemovable } from '@/lib/domain/teardown/receipt';
import type { Prisma } from '@/lib/generated/prisma/client';
import { invalidField, Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import type { Context } from '../context';
import { manageableBy } from '../environments/access';
import { NEWEST_FIRST, olderThan, readPage, timeCursor } from '../paging';
import { checkLine } from '../teardown/check-line';
import { LEFT_OVER, leftoverInclude as include, leftoverView, type LeftoverRow } from './rows';

export function listLeftovers(context: Context, query: PageQuery = {}): Promise<Page<Leftover>> {
  const where = {
    AND: [LEFT_OVER, { environment: manageableBy(context) }, olderThan(query.cursor)],
  };
  return readPage(query, {
    rows: (take) =>
      context.db.receiptLine.findMany({ where, include, orderBy: NEWEST_FIRST, take }),
    cursorOf: timeCursor,
    view: leftoverView,
  });
}

export async function checkLeftover(context: Context, id: string): Promise<Leftover> {
  const row = await requireLine(context, id);
  if (row.outcome !== 'deleted' && !row.removingSince) await checkLine(context, row);
  return leftoverView(await requireLine(context, id));
}

export async function dismissLeftover(context: Context, id: string): Promise<Leftover> {
  const row = await requireLine(context, id);
  if (row.removingSince) throw new Refusal('conflict', `${row.physicalId} is being deleted.`);
  return change(context, row, 'leftover.dismiss', { dismissedAt: new Date(), dueAt: null });
}

export async function removeLeftover(
  context: Context,
  id: string,
  confirm: string,
): Promise<Leftover> {
  const row = await requireLine(context, id);
  const { physicalId, resourceType, outcome, removingSince } = row;
  if (!isRemovable(resourceType)) {
    const message = `The portal deletes only snapshots, log groups and buckets. Delete ${physicalId} in the AWS console.`;
    throw new Refusal('conflict', message);
  }
  if (confirm !== physicalId)
    throw invalidField(
      'confirm',
      'not_confirmed',
      `To delete it for good, give its name: ${physicalId}`,
    );
  if (outcome === 'deleted' || removingSince) return leftoverView(row);
  const now = new Date();
  return change(context, row, 'leftover.delete', {
    removingSince: now,
    dueAt: new Date(0),
    removalError: null,
    dismissedAt: null,
  });
}

async function requireLine(context: Context, id: string): Promise<LeftoverRow> {
  const row = await context.db.receiptLine.findFirst({
    where: { id, environment: { ...LEFT_OVER.environment, ...manageableBy(context) } },
    include,
  });
  if (!row) throw new Refusal('not_found', `There is no leftover ${id}.`);
  return row;
}

function change(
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
