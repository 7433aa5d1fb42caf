import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { testChannel } from '@/lib/server/services/channels/test';

export const POST = route(endpoints.testChannel, (context, { params }) =>
  testChannel(context, params.name),
);
