import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { listLeftovers } from '@/lib/server/services/leftovers/list';

export const GET = route(endpoints.listLeftovers, (context, { query }) =>
  listLeftovers(context, query),
);
