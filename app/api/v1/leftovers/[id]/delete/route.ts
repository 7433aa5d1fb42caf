import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { removeLeftover } from '@/lib/server/services/leftovers/remove';

export const POST = route(endpoints.removeLeftover, (context, { params, body }) =>
  removeLeftover(context, params.id, body.confirm),
);
