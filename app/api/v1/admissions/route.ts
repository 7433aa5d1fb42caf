import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { checkAdmission } from '@/lib/server/services/guardrails/check';

export const POST = route(endpoints.checkAdmission, (context, { body }) =>
  checkAdmission(context, body),
);
