import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { listRehearsals } from '@/lib/server/services/rehearsals/list';
import { startRehearsal } from '@/lib/server/services/rehearsals/start';

export const GET = route(endpoints.listRehearsals, (context, { params, query }) =>
  listRehearsals(context, params.slug, query),
);

export const POST = route(endpoints.startRehearsal, (context, { params, body }) =>
  startRehearsal(context, params.slug, body.version),
);
