import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { reject } from '@/lib/server/services/approvals/decide';

export const POST = route(endpoints.reject, (context, { params, body }) =>
  reject(context, params.id, body),
);
