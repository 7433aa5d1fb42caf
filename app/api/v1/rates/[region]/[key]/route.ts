import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { putRate } from '@/lib/server/services/cost/put-rate';
import { resetRate } from '@/lib/server/services/cost/reset-rate';

export const PUT = route(endpoints.putRate, (context, { params, body }) =>
  putRate(context, params, body),
);

export const DELETE = route(endpoints.resetRate, (context, { params }) =>
  resetRate(context, params),
);
