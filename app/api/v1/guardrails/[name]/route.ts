import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { putGuardrail } from '@/lib/server/services/guardrails/put';
import { removeGuardrail } from '@/lib/server/services/guardrails/remove';

export const PUT = route(endpoints.putGuardrail, (context, { params, body }) =>
  putGuardrail(context, params.name, body),
);

export const DELETE = route(endpoints.removeGuardrail, (context, { params }) =>
  removeGuardrail(context, params.name),
);
