import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { listProviders } from '@/lib/server/services/providers/list';

export const GET = route(endpoints.listProviders, (context) => listProviders(context));
