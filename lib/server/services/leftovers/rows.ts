import type { Leftover } from '@/lib/contracts/teardown';
import { isRemovable } from '@/lib/domain/teardown/receipt';
import type { Prisma } from '@/lib/generated/prisma/client';
import { Refusal } from '@/lib/server/core/errors';
import type { Context } from '../context';
import { manageableBy } from '../environments/access';
import { lineView } from '../teardown/view';

/** What a failed teardown has left is still its environment's. */
export const LEFT_OVER = {
  outcome: { not: 'deleted' },
  dismissedAt: null,
  environment: { status: 'deleted' },
} satisfies Prisma.ReceiptLineWhereInput;

export const leftoverInclude = {
  stack: {
    select: { name: true, key: true, arn: true, createdAt: true },
  },
  environment: {
    select: {
      id: true,
      name: true,
      status: true,
      target: true,
      owner: { select: { id: true, name: true } },
    },
  },
} satisfies Prisma.ReceiptLineInclude;

export type LeftoverRow = Prisma.ReceiptLineGetPayload<{ include: typeof leftoverInclude }>;

export function leftoverView(row: LeftoverRow): Leftover {
  const { id, name, target, owner } = row.environment;
  return {
    ...lineView(row),
    id: row.id,
    environment: { id, name },
    owner,
    target: target.name,
    simulated: target.simulated,
    removable: isRemovable(row.resourceType),
    removing: row.removingSince !== null,
    removalError: row.removalError,
    dismissed: row.dismissedAt !== null,
    leftAt: row.createdAt.toISOString(),
    checkedAt: row.checkedAt?.toISOString() ?? null,
  };
}

export async function requireLine(context: Context, id: string): Promise<LeftoverRow> {
  const row = await context.db.receiptLine.findFirst({
    where: { id, environment: { ...LEFT_OVER.environment, ...manageableBy(context) } },
    include: leftoverInclude,
  });
  if (!row) throw new Refusal('not_found', `There is no leftover ${id}.`);
  return row;
}
