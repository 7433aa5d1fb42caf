import { auditEntrySchema, auditFilterSchema, auditQuerySchema } from '../audit';
import { pageOf } from '../common';
import type { EndpointTable } from './endpoint';

export const auditEndpoints = {
  listAudit: {
    method: 'GET',
    path: '/audit',
    summary: 'Search the audit log, newest first (admins)',
    query: auditQuerySchema,
    response: pageOf(auditEntrySchema),
  },
  exportAuditCsv: {
    method: 'GET',
    path: '/audit/export.csv',
    summary: 'Download the audit entries that match as CSV, newest first (admins)',
    query: auditFilterSchema,
    download: 'text/csv',
  },
  exportAuditLines: {
    method: 'GET',
    path: '/audit/export.jsonl',
    summary: 'Download the audit entries that match as JSON lines, newest first (admins)',
    query: auditFilterSchema,
    download: 'application/x-ndjson',
  },
} satisfies EndpointTable;
