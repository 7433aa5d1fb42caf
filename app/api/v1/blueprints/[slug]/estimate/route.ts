import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { estimateLaunch } from '@/lib/server/services/cost/estimate-launch';

export const POST = route(endpoints.estimateLaunch, (context, { params, body }) =>
  estimateLaunch(context, params.slug, body),
);
