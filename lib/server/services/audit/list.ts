import type { AuditEntry, AuditQuery } from '@/lib/contracts/audit';
import type { Page } from '@/lib/contracts/common';
import { requireAdmin, type Context } from '../context';
import { numberIn, readPage } from '../paging';
import { readEntries } from './entries';
import { conditionOf, recordedActions } from './filter';

export async function listAudit(
  context: Context,
  query: AuditQuery = {},
): Promise<Page<AuditEntry>> {
  requireAdmin(context, 'read the audit log');
  const condition = await conditionOf(context.db, query);
  return readPage(query, {
    rows: (take) => readEntries(context.db, condition, { after: numberIn(query.cursor), take }),
    cursorOf: ({ id }) => String(id),
    view: (entry) => entry,
  });
}

export function listAuditActions(context: Context): Promise<string[]> {
  requireAdmin(context, 'read the audit log');
  return recordedActions(context.db);
}
