import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { approve } from '@/lib/server/services/approvals/decide';

export const POST = route(endpoints.approve, (context, { params, body }) =>
  approve(context, params.id, body),
);
