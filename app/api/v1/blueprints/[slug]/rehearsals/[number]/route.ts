import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { getRehearsal } from '@/lib/server/services/rehearsals/get';

export const GET = route(endpoints.getRehearsal, (context, { params }) =>
  getRehearsal(context, params.slug, params.number),
);
