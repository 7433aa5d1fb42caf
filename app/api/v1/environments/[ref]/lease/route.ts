import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { putLease } from '@/lib/server/services/leases/put';

export const PUT = route(endpoints.putLease, (context, { params, body }) =>
  putLease(context, params.ref, body),
);
