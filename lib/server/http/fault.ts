import { isRefusal } from '@/lib/server/core/errors';

/** Why a service refused, for a page that shows it in place. Any other error is thrown on. */
export function faultOf(error: unknown): string {
  if (!isRefusal(error)) throw error;
  return error.message;
}
