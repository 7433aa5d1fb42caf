import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { checkLeftover } from '@/lib/server/services/leftovers/check';

export const POST = route(endpoints.checkLeftover, (context, { params }) =>
  checkLeftover(context, params.id),
);
