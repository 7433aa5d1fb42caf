import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { listChannels } from '@/lib/server/services/channels/list';

export const GET = route(endpoints.listChannels, listChannels);
