import type { Approval, ApprovalQuery } from '@/lib/contracts/approvals';
import type { Page } from '@/lib/contracts/common';
import type { Context } from '../context';
import { NEWEST_FIRST, olderThan, readPage, timeCursor } from '../paging';
import { approvalsOpenTo, approverOf } from './access';
import { approvalInclude, typed } from './rows';
import { approvalViews } from './view';

export async function listApprovals(
  context: Context,
  query: ApprovalQuery,
): Promise<Page<Approval>> {
  const { db } = context;
  const caller = await approverOf(db, context);
  const where = {
    status: query.status,
    AND: [approvalsOpenTo(context, caller), olderThan(query.cursor)],
  };
  const page = await readPage(query, {
    rows: (take) =>
      db.approval.findMany({ where, include: approvalInclude, orderBy: NEWEST_FIRST, take }),
    cursorOf: timeCursor,
    view: typed,
  });
  return { ...page, items: await approvalViews(context, caller, page.items) };
}
