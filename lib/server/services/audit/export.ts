import type { AuditEntry, AuditFilter, AuditFormat } from '@/lib/contracts/audit';
import { changesOf, changeText } from '@/lib/domain/audit/changes';
import { csvOf } from '@/lib/server/core/csv';
import { recordAudit } from '@/lib/server/db/audit';
import { requireAdmin, type Context, type Download } from '../context';
import { readEntries } from './entries';
import { conditionOf } from './filter';

const BATCH_SIZE = 2000;

const CELLS: Record<string, (entry: AuditEntry) => string | null | undefined> = {
  id: ({ id }) => String(id),
  at: ({ at }) => at,
  actor: ({ actor }) => actor.handle,
  actorName: ({ actor }) => actor.name,
  via: ({ via }) => via,
  tokenId: ({ token }) => token?.id,
  tokenName: ({ token }) => token?.name,
  address: ({ address }) => address,
  action: ({ action }) => action,
  outcome: ({ outcome }) => outcome,
  subjectId: ({ subject }) => subject.id,
  subject: ({ subject }) => subject.name,
  summary: ({ summary }) => summary,
  changes: ({ details }) => changesOf(details).map(changeText).join(' | '),
  details: ({ details }) => JSON.stringify(details),
};

/** The export is in the log before its first byte is sent. No transaction waits for a slow reader. */
export async function exportAudit(
  context: Context,
  format: AuditFormat,
  filter: AuditFilter,
): Promise<Download> {
  requireAdmin(context, 'export the audit log');
  const { db, actor, installation } = context;
  const condition = await conditionOf(db, filter);
  const subject = { id: installation.id, name: 'Audit log' };
  await recordAudit(db, actor, 'audit.export', subject, { format, filter });

  async function* chunks() {
    if (format === 'csv') yield csvOf([Object.keys(CELLS)], { bom: true });
    let batch: AuditEntry[] = [];
    do {
      batch = await readEntries(db, condition, { after: batch.at(-1)?.id, take: BATCH_SIZE });
      yield format === 'csv'
        ? csvOf(batch.map((entry) => Object.values(CELLS).map((cell) => cell(entry))))
        : batch.map((entry) => `${JSON.stringify(entry)}\n`).join('');
    } while (batch.length === BATCH_SIZE);
  }
  return { name: `audit-${new Date().toISOString().slice(0, 10)}.${format}`, chunks: chunks() };
}
