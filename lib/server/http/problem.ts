import { STATUS_CODES } from 'node:http';
import { PROBLEM_MEDIA_TYPE, PROBLEM_STATUS, type Problem } from '@/lib/contracts/problem';
import { isRefusal, Refusal } from '@/lib/server/core/errors';
import { logContext } from '@/lib/server/core/log-context';
import type { Runtime } from '@/lib/server/services/context';

export function problemOf({ code, message, extras }: Refusal): Problem {
  const status = PROBLEM_STATUS[code];
  const title = STATUS_CODES[status] ?? code;
  const trace = code === 'internal' && { requestId: logContext().requestId };
  return { type: 'about:blank', title, status, code, detail: message, ...extras, ...trace };
}

export function problemResponse(refusal: Refusal): Response {
  const problem = problemOf(refusal);
  const { status } = problem;
  return Response.json(problem, {
    status,
    headers: {
      'content-type': PROBLEM_MEDIA_TYPE,
      ...(status === 401 && { 'www-authenticate': 'Bearer' }),
      ...(problem.retryAfter && { 'retry-after': String(problem.retryAfter) }),
    },
  });
}

export function databaseIsUp({ db }: Runtime): Promise<boolean> {
  return db.$queryRaw`SELECT 1`.then(
    () => true,
    () => false,
  );
}

export function databaseDown(): Refusal {
  return new Refusal(
    'unavailable',
    'The portal cannot reach its database, so check that it is running and try again.',
  );
}

/** What to tell the caller. The details of an unexpected error go only to the log. */
export async function asRefusal(runtime: Runtime, error: unknown): Promise<Refusal> {
  if (isRefusal(error)) return error;
  runtime.log.error({ err: error }, 'A request failed');
  if (!(await databaseIsUp(runtime))) return databaseDown();
  return new Refusal(
    'internal',
    `Something went wrong in the portal. Its log has the details, under ${logContext().requestId}.`,
  );
}
