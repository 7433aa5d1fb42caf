import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { revokeInvitation } from '@/lib/server/services/invitations/revoke';

export const DELETE = route(endpoints.revokeInvitation, (context, { params }) =>
  revokeInvitation(context, params.id),
);
