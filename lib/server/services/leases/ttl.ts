import { leaseLimits, meansNoExpiry, readLease, type LeaseLimits, type StatedLimits } from '@/lib/domain/lease/limits';
import { invalidField } from '@/lib/server/core/errors';
import { requireAdmin, type Context } from '../context';
import { longestLeaseOf, rulesFor } from '../guardrails/rows';

/** A default lease keeps within the guardrails, so that nobody is stopped for what they did not choose. */
export async function ttlForLaunch(
  context: Context,
  ttl: string | undefined,
  launch: { ownerId: string; target: StatedLimits & { name: string }; version: StatedLimits & { slug: string } },
): Promise<number | null> {
  const limits = leaseLimits(launch.version, launch.target);
  if (ttl !== undefined) return checkedTtl(context, ttl, limits);
  const { rules } = await rulesFor(context.db, { ...launch, blueprint: launch.version.slug });
  return Math.min(limits.default, longestLeaseOf(rules) ?? Infinity);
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
