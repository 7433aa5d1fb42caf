import type { ApprovalDetail } from '@/lib/contracts/approval-detail';
import { jsonColumn } from '@/lib/server/db/json-columns';
import type { Context } from '../context';
import { visibleTo } from '../environments/access';
import { filesOfRevision } from '../environments/list-templates';
import { storedFootprint } from '../guardrails/footprints';
import { previewView } from '../updates/view';
import { approverOf, requireApproval } from './access';
import { findPending } from './rows';
import { approvalView } from './view';

/** An approver sees all that would run, though perhaps neither the environment nor its blueprint. */
export async function getApproval(context: Context, id: string): Promise<ApprovalDetail> {
  const { db } = context;
  const caller = await approverOf(db, context);
  const { kind, status, environment, terms, revisionId, previewId } = await requireApproval(
    db,
    context,
    caller,
    id,
  );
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
    estimate: terms.estimate,
    mayReplace: terms.allowsAny ?? false,
    preview: hasPreview ? await previewView(context, previewId) : null,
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
