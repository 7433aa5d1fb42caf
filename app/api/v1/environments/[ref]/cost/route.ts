import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { getEnvironmentCost } from '@/lib/server/services/cost/environment-cost';

export const GET = route(endpoints.getEnvironmentCost, (context, { params }) =>
  getEnvironmentCost(context, params.ref),
);
