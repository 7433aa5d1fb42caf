import { iamArn, type Site } from './grant';

export const OWN_PATH = '/stacklease/';
/** The roles that stacks make must have this path, since PassRole can be limited by nothing else. */
export const STACK_ROLE_PATH = '/stacklease/stacks/';
/** A template that has this parameter is given the ARN of the boundary. */
export const BOUNDARY_PARAMETER = 'StackleaseBoundary';
/** The role session of what the portal does by itself, and the start of every other's name. */
export const PORTAL_SESSION = 'stacklease';

/** They are known before the stack is deployed, so nobody has to copy its outputs. */
export function onboardingNames(site: Site) {
  // IAM's names hold for the whole account, which may have targets in several regions.
  const stack = `stacklease-${site.installationId.slice(-8)}-${site.region}`;
  const portalRole = `${stack}-portal`;
  const executionRole = `${stack}-execution`;
  const boundary = `${stack}-boundary`;
  return {
    stack,
    portalRole,
    executionRole,
    boundary,
    roleArn: iamArn(site, `role${OWN_PATH}${portalRole}`),
    executionRoleArn: iamArn(site, `role${OWN_PATH}${executionRole}`),
    boundaryArn: iamArn(site, `policy${OWN_PATH}${boundary}`),
    templateBucket: `${stack}-${site.accountId}`,
  };
}

/** `undefined` for an execution role that no onboarding template has made. */
export function boundaryOf(executionRoleArn: string | null): string | undefined {
  const [, account, stack] =
    /^(.+):role\/stacklease\/(stacklease-[a-z0-9-]+)-execution$/.exec(executionRoleArn ?? '') ?? [];
  return stack && `${account}:policy${OWN_PATH}${stack}-boundary`;
}
