import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { refreshRates } from '@/lib/server/services/cost/refresh-rates';

export const POST = route(endpoints.refreshRates, (context, { body }) =>
  refreshRates(context, body),
);
