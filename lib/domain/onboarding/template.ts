import { Document, isScalar, visit } from 'yaml';
import { boundaryStatements } from './boundary';
import { connectionTestGrants, coreGrants, headroomGrants, STACK_CONTROL } from './core-grants';
import { featureGrants } from './feature-grants';
import { FEATURES, type FeatureId } from './features';
import { arnIn, s3Arn, statementsOf, type Site, type Statement } from './grant';
import { onboardingNames, OWN_PATH, PORTAL_SESSION, STACK_ROLE_PATH } from './names';
import type { Trusted } from './principal';

/** CloudFormation keeps its own copy of a template, so ours is needed only until it is read. */
export const TEMPLATE_KEEP_DAYS = 30;

export interface Onboarding extends Site {
  trusted: Trusted;
  externalId: string;
  features: FeatureId[];
  extraServices: string[];
}

const policy = (Statement: object[]) => ({ Version: '2012-10-17', Statement });
const policyIdOf = (id: FeatureId) => `${id.charAt(0).toUpperCase()}${id.slice(1)}Policy`;

/** Every ARN is written out, so that a reviewer reads the very policies that will hold. */
export function onboardingTemplate(onboarding: Onboarding): string {
  const { accountId, region, externalId, features } = onboarding;
  const { templateBucket } = onboardingNames(onboarding);
  const template = {
    AWSTemplateFormatVersion: '2010-09-09',
    Description: `Lets one Stacklease portal launch environments in account ${accountId}, ${region}.`,
    Rules: {
      RightPlace: {
        Assertions: [
          assertion('AWS::AccountId', accountId, `Deploy this template in account ${accountId}.`),
          assertion('AWS::Region', region, `Deploy this template in ${region}.`),
        ],
      },
    },
    Resources: {
      PortalRole: portalRole(onboarding),
      ...Object.fromEntries(features.map((id) => [policyIdOf(id), featurePolicy(onboarding, id)])),
      ...execution(onboarding),
      ...bucket(onboarding, templateBucket),
    },
    Outputs: {
      RoleArn: { Value: { 'Fn::GetAtt': ['PortalRole', 'Arn'] } },
      ExternalId: { Value: externalId },
      ExecutionRoleArn: { Value: { 'Fn::GetAtt': ['ExecutionRole', 'Arn'] } },
      TemplateBucket: { Value: { Ref: 'TemplateBucket' } },
      BoundaryArn: { Value: { Ref: 'Boundary' } },
    },
  };
  return asYaml(template, {
    PortalRole:
      'What the portal itself acts as. By its own policy it changes only stacks with its tag.',
    ...Object.fromEntries(
      features.map((id) => {
        const { purpose, beyond } = FEATURES[id];
        return [policyIdOf(id), `Optional. ${purpose}${beyond ? `\n Take care: ${beyond}` : ''}`];
      }),
    ),
    Boundary: `The most that a template can do. A role that it makes must have this boundary, and the path ${STACK_ROLE_PATH}.`,
    ExecutionRole: 'What CloudFormation acts as when it makes resources.',
    TemplateBucket: 'Carries large and nested templates.',
  });
}

function assertion(name: string, value: string, AssertDescription: string) {
  return { Assert: { 'Fn::Equals': [{ Ref: name }, value] }, AssertDescription };
}

function portalRole(onboarding: Onboarding) {
  const { trusted, externalId } = onboarding;
  const names = onboardingNames(onboarding);
  const trust = {
    Effect: 'Allow',
    Principal: { AWS: trusted.account },
    Action: 'sts:AssumeRole',
    Condition: {
      StringEquals: { 'sts:ExternalId': externalId },
      StringLike: { 'sts:RoleSessionName': `${PORTAL_SESSION}*` },
      ...(trusted.arns.length > 0 && { ArnLike: { 'aws:PrincipalArn': trusted.arns } }),
    },
  };
  const grants = [
    ...coreGrants(onboarding, names),
    ...headroomGrants(onboarding),
    ...connectionTestGrants([names.roleArn, names.executionRoleArn]),
  ];
  const neverItsOwnRights: Statement = {
    Effect: 'Deny',
    Action: STACK_CONTROL.map((name) => `cloudformation:${name}`),
    Resource: arnIn(onboarding, 'cloudformation', `stack/${names.stack}/*`),
  };
  return {
    Type: 'AWS::IAM::Role',
    Properties: {
      RoleName: names.portalRole,
      Path: OWN_PATH,
      AssumeRolePolicyDocument: policy([trust]),
      Policies: [
        {
          PolicyName: 'stacks',
          PolicyDocument: policy([...statementsOf(grants), neverItsOwnRights]),
        },
      ],
    },
  };
}

function featurePolicy(site: Site, id: FeatureId) {
  const attached = {
    Roles: [{ Ref: 'PortalRole' }],
    PolicyDocument: policy(statementsOf(featureGrants(site)[id])),
  };
  return FEATURES[id].inline
    ? { Type: 'AWS::IAM::Policy', Properties: { PolicyName: id, ...attached } }
    : { Type: 'AWS::IAM::ManagedPolicy', Properties: { Path: OWN_PATH, ...attached } };
}

function execution(onboarding: Onboarding) {
  const names = onboardingNames(onboarding);
  const trust = {
    Effect: 'Allow',
    Principal: { Service: 'cloudformation.amazonaws.com' },
    Action: 'sts:AssumeRole',
  };
  return {
    Boundary: {
      Type: 'AWS::IAM::ManagedPolicy',
      Properties: {
        ManagedPolicyName: names.boundary,
        Path: OWN_PATH,
        PolicyDocument: policy(boundaryStatements(onboarding, onboarding.extraServices)),
      },
    },
    ExecutionRole: {
      Type: 'AWS::IAM::Role',
      Properties: {
        RoleName: names.executionRole,
        Path: OWN_PATH,
        AssumeRolePolicyDocument: policy([trust]),
        ManagedPolicyArns: [{ Ref: 'Boundary' }],
        PermissionsBoundary: { Ref: 'Boundary' },
      },
    },
  };
}

function bucket(site: Site, BucketName: string) {
  const onlyOverTls = {
    Effect: 'Deny',
    Principal: '*',
    Action: 's3:*',
    Resource: [s3Arn(site, BucketName), s3Arn(site, `${BucketName}/*`)],
    Condition: { Bool: { 'aws:SecureTransport': 'false' } },
  };
  return {
    TemplateBucket: {
      Type: 'AWS::S3::Bucket',
      DeletionPolicy: 'Delete',
      UpdateReplacePolicy: 'Delete',
      Properties: {
        BucketName,
        PublicAccessBlockConfiguration: {
          BlockPublicAcls: true,
          BlockPublicPolicy: true,
          IgnorePublicAcls: true,
          RestrictPublicBuckets: true,
        },
        LifecycleConfiguration: {
          Rules: [{ Status: 'Enabled', ExpirationInDays: TEMPLATE_KEEP_DAYS }],
        },
      },
    },
    TemplateBucketPolicy: {
      Type: 'AWS::S3::BucketPolicy',
      Properties: { Bucket: { Ref: 'TemplateBucket' }, PolicyDocument: policy([onlyOverTls]) },
    },
  };
}

/** CloudFormation reads YAML 1.1, in which a date or an account's id needs quotes, and takes no aliases. */
function asYaml(template: object, commentsByResource: Record<string, string>): string {
  const document = new Document(template, { version: '1.1', aliasDuplicateObjects: false });
  const resources = document.get('Resources');
  visit(document, {
    Pair(_place, { key }, path) {
      if (!isScalar(key) || path.at(-1) !== resources) return;
      const comment = commentsByResource[String(key.value)];
      key.spaceBefore = key.value !== 'PortalRole';
      if (comment) key.commentBefore = ` ${comment}`;
    },
  });
  return document.toString({ lineWidth: 0, singleQuote: true, directives: false });
}
