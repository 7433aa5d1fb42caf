import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { getPool } from '@/lib/server/services/pools/get';
import { putPool } from '@/lib/server/services/pools/put';
import { removePool } from '@/lib/server/services/pools/remove';

export const GET = route(endpoints.getPool, (context, { params }) => getPool(context, params.name));

export const PUT = route(endpoints.putPool, (context, { params, body }) =>
  putPool(context, params.name, body),
);

export const DELETE = route(endpoints.removePool, (context, { params }) =>
  removePool(context, params.name),
);
