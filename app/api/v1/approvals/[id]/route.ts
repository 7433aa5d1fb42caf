import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { getApproval } from '@/lib/server/services/approvals/get';

export const GET = route(endpoints.getApproval, (context, { params }) =>
  getApproval(context, params.id),
);
