import {
  bucketCreationGrants,
  connectionTestGrants,
  coreGrants,
  headroomGrants,
} from '@/lib/domain/onboarding/core-grants';
import { featureGrants } from '@/lib/domain/onboarding/feature-grants';
import { NAMES, SITE } from './support';

/** Every permission of the portal's, by the name that the docs have for its group. */
export const GRANTS = {
  always: coreGrants(SITE, NAMES),
  headroom: headroomGrants(SITE),
  test: connectionTestGrants([NAMES.roleArn, NAMES.executionRoleArn]),
  bucket: bucketCreationGrants(SITE, 'some-bucket'),
  ...featureGrants(SITE),
};

/** The rows of the permission tables in docs/aws-permissions.md. */
export function permissionRows(): string[] {
  return Object.entries(GRANTS).flatMap(([group, grants]) =>
    [...new Set(grants.map(({ on }) => on))].map((on) => {
      const actions = grants.filter((each) => each.on === on).flatMap((each) => each.actions);
      const written = [...new Set(actions)].map((action, index, all) => {
        const [service, name] = action.split(':');
        return `\`${all[index - 1]?.startsWith(`${service}:`) ? name : action}\``;
      });
      return `| \`${group}\` | ${on} | ${written.join(', ')} |`;
    }),
  );
}
