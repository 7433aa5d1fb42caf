import { nestingGrants } from '@/lib/domain/onboarding/boundary';
import {
  bucketCreationGrants,
  coreGrants,
  headroomGrants,
} from '@/lib/domain/onboarding/core-grants';
import { featureGrants } from '@/lib/domain/onboarding/feature-grants';
import { FEATURE_IDS, FEATURES } from '@/lib/domain/onboarding/features';
import type { Grant } from '@/lib/domain/onboarding/grant';
import type { Target } from '@/lib/generated/prisma/client';
import { defaultBucketName } from './bucket-name';

export interface Need {
  id: string;
  label: string;
  required: boolean;
  /** The user or role that must have the grants. */
  holder: string;
  grants: Grant[];
}

/** What a connection test asks about. `portal` is the user or role that the portal acts as. */
export function needsOf(installationId: string, target: Target, portal: string): Need[] {
  const { accountId, region, executionRoleArn, templateBucket } = target;
  const site = { installationId, accountId, region };
  const need = (id: string, label: string, grants: Grant[], holder = portal): Need => ({
    id,
    label,
    holder,
    required: id === 'stacks',
    grants: grants.flatMap(withoutWildcards),
  });
  const features = featureGrants(site);
  const needs = [
    need('stacks', 'Launch, update and tear down', coreGrants(site, target)),
    need('headroom', 'Room for VPCs and Elastic IPs', headroomGrants(site)),
    ...FEATURE_IDS.map((id) => need(id, FEATURES[id].label, features[id])),
  ];
  if (executionRoleArn) {
    const grants = nestingGrants(site, executionRoleArn, templateBucket);
    needs.push(need('nesting', 'Nested stacks, as the execution role', grants, executionRoleArn));
  }
  if (!templateBucket) {
    const grants = bucketCreationGrants(site, defaultBucketName(installationId, target));
    needs.push(need('bucket', 'Creating the template bucket', grants));
  }
  return needs;
}

/** IAM's simulator takes only whole names. */
function withoutWildcards(grant: Grant): Grant[] {
  const actions = grant.actions.filter((action) => !action.includes('*'));
  return actions.length > 0 ? [{ ...grant, actions }] : [];
}
