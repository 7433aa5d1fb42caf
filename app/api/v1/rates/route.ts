import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { listRates } from '@/lib/server/services/cost/list-rates';

export const GET = route(endpoints.listRates, (context, { query }) => listRates(context, query));
