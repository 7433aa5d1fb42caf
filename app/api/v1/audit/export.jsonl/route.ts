import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { exportAudit } from '@/lib/server/services/audit/export';

export const GET = route(endpoints.exportAuditLines, (context, { query }) =>
  exportAudit(context, 'jsonl', query),
);
