import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { checkDrift } from '@/lib/server/services/drift/check';
import { getDrift } from '@/lib/server/services/drift/get';

export const GET = route(endpoints.getDrift, (context, { params }) =>
  getDrift(context, params.ref),
);

export const POST = route(endpoints.checkDrift, (context, { params }) =>
  checkDrift(context, params.ref),
);
