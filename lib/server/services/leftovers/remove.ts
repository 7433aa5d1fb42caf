import type { Leftover } from '@/lib/contracts/teardown';
import { isRemovable } from '@/lib/domain/teardown/receipt';
import { invalidField, Refusal } from '@/lib/server/core/errors';
import type { Context } from '../context';
import { changeLine } from './change';
import { leftoverView, requireLine } from './rows';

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
  return changeLine(context, row, 'leftover.delete', {
    removingSince: now,
    dueAt: new Date(0),
    removalError: null,
    dismissedAt: null,
  });
}
