import { LRUCache } from 'lru-cache';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import type { Actor } from '@/lib/server/core/actor';
import { isRefusal, Refusal } from '@/lib/server/core/errors';
import { sha256 } from '@/lib/server/core/ids';
import type { RateLimits } from '@/lib/server/services/context';
import { ADDRESS_HEADER } from './client-address';

/** Requests a minute, in each web process. Zero is no limit. */
export interface Rates {
  api: number;
  signIn: number;
}

/** The operator's own, which must still work when all else is held back. */
const UNLIMITED: Actor['via'][] = ['bootstrap_token', 'local_cli'];

export function createRateLimits(rates: Rates): RateLimits {
  const requests = limiter(rates.api, 'You have made over', 'requests');
  const attempts = limiter(rates.signIn, 'Your address has made over', 'attempts to sign in');
  const accepted = new LRUCache<string, true>({ max: 10_000 });
  const addressOf = (headers: Headers) => headers.get(ADDRESS_HEADER) ?? '';

  return {
    countSignIn: (headers) => attempts.count(addressOf(headers)),

    async admit(headers, identify) {
      const credential = headers.get('authorization') ?? headers.get('cookie');
      const digest = sha256(credential ?? '');
      // Those who are signed in go on, though someone behind the same address is guessing.
      if (credential && !accepted.get(digest)) await attempts.check(addressOf(headers));
      try {
        const actor = await identify();
        accepted.set(digest, true);
        if (!UNLIMITED.includes(actor.via)) await requests.count(actor.id);
        return actor;
      } catch (error) {
        if (credential && isRefusal(error) && error.code === 'unauthenticated') {
          accepted.delete(digest);
          await attempts.count(addressOf(headers));
        }
        throw error;
      }
    },
  };
}

function limiter(points: number, subject: string, things: string) {
  const counts = new RateLimiterMemory({ points: points || Number.MAX_SAFE_INTEGER, duration: 60 });
  function refuse({ msBeforeNext }: RateLimiterRes): never {
    const retryAfter = Math.max(1, Math.ceil(msBeforeNext / 1000));
    const message = `${subject} ${points.toLocaleString('en')} ${things} in a minute, so try again in ${retryAfter} s. Whoever runs the portal can change that limit.`;
    throw new Refusal('rate_limited', message, { retryAfter });
  }
  return {
    count: (key: string) => counts.consume(key).then(() => {}, refuse),
    async check(key: string) {
      const used = await counts.get(key);
      if (used?.remainingPoints === 0) refuse(used);
    },
  };
}
