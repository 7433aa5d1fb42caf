import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { cancelRehearsal } from '@/lib/server/services/rehearsals/cancel';

export const POST = route(endpoints.cancelRehearsal, (context, { params }) =>
  cancelRehearsal(context, params.slug, params.number),
);
