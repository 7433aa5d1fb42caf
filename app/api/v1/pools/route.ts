import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { listPools } from '@/lib/server/services/pools/view';

export const GET = route(endpoints.listPools, listPools);
