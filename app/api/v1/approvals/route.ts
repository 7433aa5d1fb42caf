import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { listApprovals } from '@/lib/server/services/approvals/list';

export const GET = route(endpoints.listApprovals, (context, { query }) =>
  listApprovals(context, query),
);
