import type { ApprovalDetail } from '@/lib/contracts/approval-detail';
import { differencesBetween } from '@/lib/domain/guardrails/differences';
import { jsonColumn } from '@/lib/server/db/json-columns';
import type { Context } from '../context';
import { visibleTo } from '../environments/access';
import { filesOfRevision } from '../environments/list-templates';
import { storedFootprint } from '../guardrails/footprints';
import { previewView } from '../updates/view';
import { approvalsOpenTo, approverOf, requireApproval, type Caller } from './access';
import { findPending, typed, type ApprovalRow } from './rows';
import { approvalView } from './view';

/** An approver sees all that would run, though perhaps neither the environment nor its blueprint. */
export async function getApproval(context: Context, id: string): Promise<ApprovalDetail> {
  const { db } = context;
  const caller = await approverOf(db, context);
  const approval = await requireApproval(db, context, caller, id);
  const { kind, status, environment, terms, revisionId, previewId } = approval;
  const successor = status === 'withdrawn' ? await findPending(db, environment.id, kind) : null;
  const hasPreview = previewId && (await db.preview.count({ where: { id: previewId } })) > 0;
  return {
    ...(await approvalView(context, caller, id)),
    ...(revisionId
      ? await whatRuns(context, revisionId)
      : { inputs: [], resources: [], files: [] }),
    owner: await db.principal.findUniqueOrThrow({
      where: { id: environment.ownerId },
      select: { id: true, name: true },
    }),
    seesEnvironment:
      (await db.environment.count({ where: { id: environment.id, ...visibleTo(context) } })) > 0,
    expiresAt: environment.expiresAt?.toISOString() ?? null,
    replacedBy: successor?.id ?? null,
    earlier: await earlierThan(context, caller, approval),
    estimate: terms.estimate,
    mayReplace: terms.allowsAny ?? false,
    preview: hasPreview ? await previewView(context, previewId) : null,
  };
}

async function earlierThan(context: Context, caller: Caller, approval: ApprovalRow) {
  const { environmentId, kind, createdAt } = approval;
  const row = await context.db.approval.findFirst({
    where: {
      environmentId,
      kind,
      createdAt: { lt: createdAt },
      ...approvalsOpenTo(context, caller),
    },
    orderBy: { createdAt: 'desc' },
  });
  if (!row || row.status === 'approved') return null;
  return {
    id: row.id,
    status: row.status,
    comment: row.comment,
    createdAt: row.createdAt.toISOString(),
    differences: differencesBetween(typed(row), approval),
  };
}

async function whatRuns(context: Context, revisionId: string) {
  const { db } = context;
  const revision = await db.revision.findUniqueOrThrow({
    where: { id: revisionId },
    select: { parameters: true },
  });
  const { parts } = await storedFootprint(db, revisionId);
  return {
    inputs: jsonColumn(revision, 'parameters').map(({ secret, ...shown }) => shown),
    resources: parts.map(({ path, type, sizes = [] }) => ({
      path,
      resourceType: type,
      sizes: sizes.map(({ name }) => name ?? 'not known'),
    })),
    files: await filesOfRevision(context, revisionId),
  };
}
