import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { putChannel } from '@/lib/server/services/channels/put';
import { removeChannel } from '@/lib/server/services/channels/remove';

export const PUT = route(endpoints.putChannel, (context, { params, body }) =>
  putChannel(context, params.name, body),
);

export const DELETE = route(endpoints.removeChannel, (context, { params }) =>
  removeChannel(context, params.name),
);
