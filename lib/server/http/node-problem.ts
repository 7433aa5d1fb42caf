import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { PROBLEM_MEDIA_TYPE } from '@/lib/contracts/problem';
import type { Refusal } from '@/lib/server/core/errors';
import { problemOf } from './problem';

/** For what the launcher answers before Next sees the request. */
export function writeProblem(
  response: ServerResponse,
  refusal: Refusal,
  headers: OutgoingHttpHeaders = {},
): void {
  const problem = problemOf(refusal);
  response.writeHead(problem.status, {
    'content-type': PROBLEM_MEDIA_TYPE,
    ...(problem.status === 401 && { 'www-authenticate': 'Bearer' }),
    ...headers,
  });
  response.end(JSON.stringify(problem));
}
