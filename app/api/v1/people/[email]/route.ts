import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { putPerson } from '@/lib/server/services/principals/put-person';
import { removePerson } from '@/lib/server/services/principals/remove';

export const PUT = route(endpoints.putPerson, (context, { params, body }) =>
  putPerson(context, params.email, body),
);

export const DELETE = route(endpoints.removePerson, (context, { params, query }) =>
  removePerson(context, params.email, query.handOverTo),
);
