import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { getSpend } from '@/lib/server/services/cost/report';

export const GET = route(endpoints.getSpend, (context, { query }) => getSpend(context, query));
