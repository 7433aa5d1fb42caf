import type { ApprovalStatus } from '@/lib/domain/guardrails/approval';
import { decisionNotice } from '@/lib/domain/guardrails/notices';
import { isWaiting } from '@/lib/domain/lifecycle/status';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import type { Context } from '../context';
import { lockAndRead, type Locked } from '../environments/locked';
import { dropWaiting } from '../environments/waiting';
import { tell } from '../notifications/tell';
import { closePreviews } from '../updates/close';
import { clearInboxes } from './close';
import { approvalInclude, typed, type ApprovalRow } from './rows';

const VERBS = { approved: 'approve', rejected: 'reject', withdrawn: 'withdraw', lapsed: 'lapse' };

export function refuseIfSettled({ status, comment }: ApprovalRow): void {
  if (status === 'pending') return;
  const fact = status === 'lapsed' ? 'has lapsed' : `has been ${status}`;
  throw new Refusal(
    'conflict',
    `That request ${fact}. ${status === 'withdrawn' ? (comment ?? '') : ''}`.trim(),
  );
}

/** Reads a request again, under its environment's lock. */
export async function lockApproval(
  tx: Tx,
  { id, environmentId }: { id: string; environmentId: string },
) {
  const environment = await lockAndRead(tx, environmentId);
  const approval = typed(
    await tx.approval.findUniqueOrThrow({ where: { id }, include: approvalInclude }),
  );
  return { environment, approval };
}

/** Ends a request, and tells whoever made it. Without a yes, what waited for it goes too. */
export async function settle(
  tx: Tx,
  context: Context,
  { approval, environment }: { approval: ApprovalRow; environment: Locked },
  status: Exclude<ApprovalStatus, 'pending'>,
  comment?: string,
): Promise<void> {
  const { actor } = context;
  const { id, kind, previewId, requestedById } = approval;
  await tx.approval.updateMany({
    where: { id },
    data: {
      status,
      comment: comment || null,
      decidedAt: environment.now,
      decidedById: status === 'lapsed' ? null : actor.id,
    },
  });
  await announceChange(tx, environment.id);
  await recordAudit(tx, actor, `approval.${VERBS[status]}`, environment, {
    approvalId: id,
    kind,
    comment,
    before: { status: 'pending' },
    after: { status },
  });
  await clearInboxes(tx, approval);
  const interested = { in: [requestedById, environment.ownerId] };
  await tell(
    tx,
    {
      id: { not: actor.id },
      OR: [{ id: interested }, { contactFor: { some: { id: interested } } }],
    },
    decisionNotice(approval, status, actor.name, comment),
    environment.id,
  );
  if (status === 'approved') return;
  if (previewId) await closePreviews(tx, { id: previewId });
  if (kind === 'launch' && isWaiting(environment.status))
    await dropWaiting(tx, context, environment);
}
