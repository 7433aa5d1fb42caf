import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { getLaunchCheck } from '@/lib/server/services/launch-checks/get';
import { startLaunchCheck } from '@/lib/server/services/launch-checks/start';
import { stopLaunchCheck } from '@/lib/server/services/launch-checks/stop';

export const GET = route(endpoints.getLaunchCheck, (context, { params }) =>
  getLaunchCheck(context, params.name),
);

export const POST = route(endpoints.startLaunchCheck, (context, { params }) =>
  startLaunchCheck(context, params.name),
);

export const DELETE = route(endpoints.stopLaunchCheck, (context, { params }) =>
  stopLaunchCheck(context, params.name),
);
