import type { Tx } from '@/lib/server/db/client';
import { askForApproval } from '../approvals/ask';
import { explainRequest } from '../approvals/explain';
import { findPending } from '../approvals/rows';
import type { Context } from '../context';
import type { Present } from '../environments/present';
import { askingToUpdate, keptLease, type Standing } from '../guardrails/askings';
import type { Room } from '../guardrails/headroom';
import { needsOf } from '../guardrails/verdict';
import { closePreviews } from './close';
import { startUpdate } from './start';

/** Carries a preview out, or asks for the yeses that it takes. It needs its turn, and the row's lock. */
export async function requestUpdate(
  tx: Tx,
  context: Context,
  environment: Standing & Pick<Present, 'name' | 'status'>,
  previewId: string,
  { allowsAny, reason, room }: { allowsAny?: boolean; reason?: string; room: Room | undefined },
): Promise<'updated' | 'requested'> {
  const pending = await findPending(tx, environment.id, 'update');
  if (pending?.previewId === previewId) {
    await explainRequest(tx, context, environment, pending, reason);
    return 'requested';
  }
  const { revisionId } = await tx.preview.findUniqueOrThrow({ where: { id: previewId } });
  const needs = await needsOf(tx, await askingToUpdate(tx, environment, revisionId, room));
  if (needs.length === 0) {
    await startUpdate(tx, context, environment, previewId, { allowsAny });
    return 'updated';
  }
  await askForApproval(tx, context, environment, {
    kind: 'update',
    needs,
    reason,
    revisionId,
    previewId,
    terms: { ...keptLease(environment), allowsAny },
  });
  if (pending?.previewId) await closePreviews(tx, { id: pending.previewId });
  // It lasts for as long as its request does.
  await tx.preview.updateMany({ where: { id: previewId }, data: { lapsesAt: null } });
  return 'requested';
}
