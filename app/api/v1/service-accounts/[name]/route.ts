import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { putServiceAccount } from '@/lib/server/services/principals/put-service-account';
import { removeServiceAccount } from '@/lib/server/services/principals/remove';

export const PUT = route(endpoints.putServiceAccount, (context, { params, body }) =>
  putServiceAccount(context, params.name, body),
);

export const DELETE = route(endpoints.removeServiceAccount, (context, { params, query }) =>
  removeServiceAccount(context, params.name, query.handOverTo),
);
