import { stringify } from 'csv-stringify/sync';
import type { AuditEntry, AuditFilter, AuditFormat } from '@/lib/contracts/audit';
import { changesOf, changeText } from '@/lib/domain/audit/changes';
import { recordAudit } from '@/lib/server/db/audit';
import { requireAdmin, type Context, type Download } from '../context';
import { readEntries } from './entries';
import { conditionOf } from './filter';

const BATCH_SIZE = 2000;
/** Excel holds 32,767 characters in a cell, and spills the rest into rows of their own. */
const CELL_LENGTH = 32_000;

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

/** Excel reads UTF-8 only after a byte order mark, and runs a cell that starts like a formula. */
function csvOf(rows: unknown[][], { bom = false } = {}): string {
  return stringify(rows, {
    bom,
    escape_formulas: true,
    record_delimiter: 'windows',
    cast: { string: cellOf },
  });
}

function cellOf(text: string): string {
  // In some locales Excel starts a new cell at one of these, whatever the quotes say.
  const safe = text.trimStart().replace(/([;\t\r\n][ "]*)(?=[=+@-])/g, "$1'");
  return safe.length > CELL_LENGTH ? `${safe.slice(0, CELL_LENGTH)}…` : safe;
}
