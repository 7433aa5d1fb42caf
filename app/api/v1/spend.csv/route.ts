import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { downloadSpend } from '@/lib/server/services/cost/download-report';

export const GET = route(endpoints.downloadSpend, (context, { query }) =>
  downloadSpend(context, query),
);
