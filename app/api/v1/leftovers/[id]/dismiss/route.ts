import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { dismissLeftover } from '@/lib/server/services/leftovers/dismiss';

export const POST = route(endpoints.dismissLeftover, (context, { params }) =>
  dismissLeftover(context, params.id),
);
