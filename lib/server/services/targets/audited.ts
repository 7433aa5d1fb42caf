import type { Target } from '@/lib/generated/prisma/client';

/** A target's settings as the audit log may keep them. */
export function auditedSettings(target: Target) {
  const { accountId, region, simulated, endpoint, profile, roleArn, executionRoleArn } = target;
  const { templateBucket, readsPerSecond, writesPerSecond, leaseDefault, leaseMax } = target;
  return {
    accountId,
    region,
    simulated,
    endpoint,
    profile,
    roleArn,
    executionRoleArn,
    templateBucket,
    readsPerSecond,
    writesPerSecond,
    leaseDefault,
    leaseMax,
    hasExternalId: target.externalId !== null,
  };
}
