import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { answerLogin } from '@/lib/server/services/cli-logins/answer';

export const PUT = route(endpoints.answerLogin, (context, { params, body }) =>
  answerLogin(context, params.code, body.approved),
);
