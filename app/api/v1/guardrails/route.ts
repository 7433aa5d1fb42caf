import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { listGuardrails } from '@/lib/server/services/guardrails/list';

export const GET = route(endpoints.listGuardrails, listGuardrails);
