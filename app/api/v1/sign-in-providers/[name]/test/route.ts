import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { testProvider } from '@/lib/server/services/providers/test';

export const POST = route(endpoints.testProvider, (context, { params }) =>
  testProvider(context, params.name),
);
