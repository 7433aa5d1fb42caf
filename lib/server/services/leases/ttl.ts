import {
  leaseLimits,
  meansNoExpiry,
  readLease,
  type LeaseLimits,
  type StatedLimits,
} from '@/lib/domain/lease/limits';
import { invalidField } from '@/lib/server/core/errors';
import { requireAdmin, type Context } from '../context';
import { longestLeaseOf, rulesFor } from '../guardrails/rows';

interface Launch {
  ownerId: string;
  target: StatedLimits & { name: string };
  version: StatedLimits & { slug: string };
}

export async function ttlForLaunch(
  context: Context,
  ttl: string | undefined,
  launch: Launch,
): Promise<number | null> {
  return ttl === undefined
    ? defaultTtl(context, launch)
    : checkedTtl(context, ttl, leaseLimits(launch.version, launch.target));
}

/** It keeps within the guardrails, so that nobody is stopped for what they did not choose. */
export async function defaultTtl({ db }: Context, launch: Launch): Promise<number> {
  const { rules } = await rulesFor(db, { ...launch, blueprint: launch.version.slug });
  return Math.min(
    leaseLimits(launch.version, launch.target).default,
    longestLeaseOf(rules) ?? Infinity,
  );
}

/** The seconds of the lease that a request asks for. Null is never. */
export function checkedTtl(context: Context, ttl: string | undefined, limits: LeaseLimits) {
  if (ttl === undefined) return limits.default;
  if (meansNoExpiry(ttl)) {
    requireAdmin(context, 'give an environment no expiry');
    return null;
  }
  const { seconds, fault } = readLease(ttl, limits.max);
  if (seconds === undefined) throw invalidField('ttl', 'invalid_ttl', fault);
  return seconds;
}
