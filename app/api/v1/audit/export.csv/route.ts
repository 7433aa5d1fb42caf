import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { exportAudit } from '@/lib/server/services/audit/export';

export const GET = route(endpoints.exportAuditCsv, (context, { query }) =>
  exportAudit(context, 'csv', query),
);
