import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { invite } from '@/lib/server/services/invitations/invite';
import { listInvitations } from '@/lib/server/services/invitations/list';

export const POST = route(endpoints.invite, (context, { body }) => invite(context, body));

export const GET = route(endpoints.listInvitations, (context, { query }) =>
  listInvitations(context, query),
);
