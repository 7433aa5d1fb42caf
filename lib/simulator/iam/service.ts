import { AwsError } from '../errors';
import { queryService } from '../http/query-service';
import type { Action, Context } from '../http/types';
import { stillExists } from '../state/afterlife';
import type { Resource } from '../state/types';
import { decide, fieldsOf, listOf } from './policies';

/** IAM has no regions, so these come from all of the account's stacks. */
function madeIn({ world, caller }: Context, type: string): Resource[] {
  return world
    .stacks()
    .filter(({ state }) => state.accountId === caller.accountId)
    .flatMap((stack) => stack.everyResource())
    .filter((each) => each.type === `AWS::IAM::${type}` && each.identity && stillExists(each));
}

function findRole(context: Context, key: 'arn' | 'physicalId', wanted: string): Resource {
  const role = madeIn(context, 'Role').findLast(({ identity }) => identity?.[key] === wanted);
  if (!role) throw new AwsError('NoSuchEntity', `The role ${wanted} cannot be found.`, 404);
  return role;
}

/** AWS's own managed policies are not known here, and allow nothing. */
function policiesOf(context: Context, { identity, properties }: Resource) {
  const managed = madeIn(context, 'ManagedPolicy');
  const named = (arns: unknown[]) => managed.filter((each) => arns.includes(each.identity?.arn));
  const attached = [...managed, ...madeIn(context, 'Policy')].filter((each) =>
    listOf(each.properties.Roles).includes(identity?.physicalId),
  );
  const documentOf = (policy: Resource) => policy.properties.PolicyDocument;
  const { Policies, ManagedPolicyArns, PermissionsBoundary } = properties;
  return {
    own: [
      ...listOf(Policies).map((inline) => fieldsOf(inline).PolicyDocument),
      ...[...attached, ...named(listOf(ManagedPolicyArns))].map(documentOf),
    ],
    boundary: PermissionsBoundary ? named([PermissionsBoundary]).map(documentOf) : undefined,
  };
}

const simulatePrincipalPolicy: Action = (query, context) => {
  const role = findRole(context, 'arn', query.required('PolicySourceArn', { min: 20, max: 2048 }));
  const { own, boundary } = policiesOf(context, role);
  const [resource = '*', ...others] = query.list('ResourceArns');
  if (others.length > 0)
    throw new AwsError('InvalidInput', 'The simulator takes one resource at a time.');
  const keys = query
    .structures('ContextEntries')
    .map((entry) => [entry.required('ContextKeyName'), entry.list('ContextKeyValues')[0] ?? '']);

  const EvaluationResults = query.list('ActionNames').map((action) => {
    const request = { action, resource, context: Object.fromEntries(keys) };
    const granted = decide(own, request);
    const bounded = boundary && decide(boundary, request);
    const isStopped = bounded && bounded !== 'allowed' && granted !== 'explicitDeny';
    return {
      EvalActionName: action,
      EvalResourceName: resource,
      EvalDecision: isStopped ? bounded : granted,
      PermissionsBoundaryDecisionDetail: bounded && {
        AllowedByPermissionsBoundary: bounded === 'allowed',
      },
    };
  });
  return { EvaluationResults, IsTruncated: false };
};

const getRole: Action = (query, context) => {
  const { identity, properties } = findRole(context, 'physicalId', query.required('RoleName'));
  const Path = typeof properties.Path === 'string' ? properties.Path : '/';
  return { Role: { RoleName: identity?.physicalId, Arn: identity?.arn, Path } };
};

export const IAM = queryService('https://iam.amazonaws.com/doc/2010-05-08/', {
  GetRole: getRole,
  SimulatePrincipalPolicy: simulatePrincipalPolicy,
});
