import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { unlinkIdentities } from '@/lib/server/services/principals/unlink-identities';

export const DELETE = route(endpoints.unlinkIdentities, (context, { params }) =>
  unlinkIdentities(context, params.email),
);
