import { REQUEST_TIMEOUT_MS } from '@/lib/server/aws/timeouts';
import { pause } from '@/lib/server/core/repeat';
import type { Runtime } from '@/lib/server/services/context';

/** Outlasts one call to AWS. It is also how long a killed worker can hold a step or an errand up. */
export const CLAIM_MS = REQUEST_TIMEOUT_MS + 5000;

/** Renews a claim for as long as work of many calls takes. Its signal aborts once `renew` says no. */
export async function whileRenewing<T>(
  { log }: Runtime,
  renew: () => Promise<boolean>,
  work: (lost: AbortSignal) => Promise<T>,
): Promise<T> {
  const done = new AbortController();
  const renewing = (async () => {
    do await pause(CLAIM_MS / 3, done.signal);
    while (!done.signal.aborted && (await renew()));
  })()
    .catch((error: unknown) => log.warn({ err: error }, 'A claim was not renewed'))
    .finally(() => done.abort());
  try {
    return await work(done.signal);
  } finally {
    done.abort();
    await renewing;
  }
}
