import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { putProvider } from '@/lib/server/services/providers/put';
import { removeProvider } from '@/lib/server/services/providers/remove';

export const PUT = route(endpoints.putProvider, (context, { params, body }) =>
  putProvider(context, params.name, body),
);

export const DELETE = route(endpoints.removeProvider, (context, { params }) =>
  removeProvider(context, params.name),
);
