import { headers } from 'next/headers';
import { endpoints } from '@/lib/contracts/endpoints';
import { arrivalOf } from '@/lib/server/http/arrival';
import { route } from '@/lib/server/http/route';
import { checkUp } from '@/lib/server/services/check-up/check-up';

export const GET = route(endpoints.checkUp, async (context, { query }) =>
  checkUp(context, arrivalOf(await headers()), query.target),
);
