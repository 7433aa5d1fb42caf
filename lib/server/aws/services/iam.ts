import {
  GetRoleCommand,
  IAMClient,
  paginateSimulatePrincipalPolicy,
  type EvaluationResult,
} from '@aws-sdk/client-iam';
import type { MissingPermission } from '@/lib/contracts/onboarding';
import type { Grant } from '@/lib/domain/onboarding/grant';
import type { ClientConfig } from '../session';
import { using } from '../using';

/** Stands for any name in the ARN that IAM is asked about. */
const EXAMPLE_NAME = 'stacklease-example';

// These calls change nothing, and IAM's rate is low, so the SDK may wait and try again.
const withIam = <T>(config: ClientConfig, use: (iam: IAMClient) => Promise<T>) =>
  using(new IAMClient({ ...config, maxAttempts: 4 }), use);

export function readRoleArn(config: ClientConfig, RoleName: string): Promise<string | undefined> {
  return withIam(
    config,
    async (iam) => (await iam.send(new GetRoleCommand({ RoleName }))).Role?.Arn,
  );
}

/** Asks IAM's policy simulator, which carries nothing out, what of a grant a user or role lacks. */
export function findMissing(
  config: ClientConfig,
  PolicySourceArn: string,
  { actions, resource, when }: Grant,
): Promise<MissingPermission[]> {
  // A policy of the account's own may ask for the region where ours does not.
  const regional = resource.split(':')[3] ? [['aws:RequestedRegion', config.region] as const] : [];
  const context = new Map([
    ...regional,
    ...when.map(({ key, values: [value = ''] }) => [key, value] as const),
  ]);
  const request = {
    PolicySourceArn,
    ResourceArns: resource === '*' ? undefined : [resource.replaceAll('*', EXAMPLE_NAME)],
    ContextEntries: [...context].map(([ContextKeyName, value]) => ({
      ContextKeyName,
      ContextKeyType: 'string' as const,
      ContextKeyValues: [value],
    })),
  };

  async function simulate(client: IAMClient, ActionNames: string[]): Promise<EvaluationResult[]> {
    const results: EvaluationResult[] = [];
    try {
      for await (const page of paginateSimulatePrincipalPolicy(
        { client },
        { ...request, ActionNames },
      ))
        results.push(...(page.EvaluationResults ?? []));
    } catch (error) {
      // IAM refuses to take together actions whose kinds of resource differ.
      if ((error as Error).name !== 'InvalidInputException' || ActionNames.length === 1)
        throw error;
      for (const action of ActionNames) results.push(...(await simulate(client, [action])));
    }
    return results;
  }

  return withIam(config, async (client) =>
    (await simulate(client, actions))
      .filter(({ EvalDecision }) => EvalDecision !== 'allowed')
      .map((result) => ({
        action: result.EvalActionName ?? '',
        resource,
        reason: reasonOf(result),
      })),
  );
}

function reasonOf(result: EvaluationResult): MissingPermission['reason'] {
  if (result.OrganizationsDecisionDetail?.AllowedByOrganizations === false) return 'organization';
  if (result.PermissionsBoundaryDecisionDetail?.AllowedByPermissionsBoundary === false)
    return 'boundary';
  return result.EvalDecision === 'explicitDeny' ? 'denied' : 'not_allowed';
}
