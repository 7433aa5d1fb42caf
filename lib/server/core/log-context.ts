import { AsyncLocalStorage } from 'node:async_hooks';

/** What every line of the log says of the work that it was written in. */
export interface LogContext {
  requestId?: string;
  jobId?: string;
  chore?: string;
}

/** The launcher, the routes and the pages each load their own copy of every module. */
const shared = globalThis as { stackleaseLogContext?: AsyncLocalStorage<LogContext> };
const storage = (shared.stackleaseLogContext ??= new AsyncLocalStorage());

export function withLogContext<T>(context: LogContext, work: () => T): T {
  return storage.run(context, work);
}

export function logContext(): LogContext {
  return storage.getStore() ?? {};
}
