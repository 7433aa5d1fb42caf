import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { onboardingRequestSchema } from '@/lib/contracts/onboarding';
import { GLOBAL_SERVICES, REGIONAL_SERVICES } from '@/lib/domain/onboarding/boundary';
import { DEFAULT_FEATURES, FEATURE_IDS, FEATURES } from '@/lib/domain/onboarding/features';
import { boundaryOf, onboardingNames } from '@/lib/domain/onboarding/names';
import { sessionNameOf } from '@/lib/server/aws/session-name';
import { faultsOf } from '../validator/support';
import { actionsIn, actionsOfThePortal } from './aws-calls';
import { GRANTS, permissionRows } from './doc-rows';
import { allows, NAMES, policiesIn, SITE, templateWith } from './support';

const { portal, boundary, trust } = policiesIn(templateWith());
const usual = policiesIn(templateWith({ features: DEFAULT_FEATURES })).portal;
const arn = (service, resource) => `arn:aws:${service}:eu-west-1:012345670123:${resource}`;
const iam = (resource) => `arn:aws:iam::012345670123:${resource}`;
const tagged = (prefix, id = SITE.installationId) => ({
  [`${prefix}/stacklease:installation`]: id,
});
const OURS = tagged('aws:ResourceTag');
const STACK = arn('cloudformation', 'stack/demo-k3x9q2/1');

describe('the calls that the code makes', () => {
  const granted = new Set([
    ...portal.flatMap(({ Statement }) =>
      Statement.filter(({ Effect }) => Effect === 'Allow').flatMap(({ Action }) => Action),
    ),
    // The template makes the bucket itself.
    ...GRANTS.bucket.flatMap(({ actions }) => actions),
    // These come before the role.
    'sts:AssumeRole',
    'sts:GetCallerIdentity',
  ]);
  const ungranted = (actions) => [...actions].filter((action) => !granted.has(action));

  it('each have a permission in the template', () => {
    expect(ungranted(actionsOfThePortal())).toEqual([]);
  });

  it('leave no permission unused', () => {
    const called = actionsOfThePortal();
    const direct = Object.values(GRANTS)
      .flat()
      .filter(({ indirect }) => !indirect);
    expect(direct.flatMap(({ actions }) => actions).filter((each) => !called.has(each))).toEqual(
      [],
    );
  });

  it('cannot grow by one that has none', () => {
    const source = (names) => `import {\n  ${names},\n} from '@aws-sdk/client-ec2';`;
    const added = source(
      'EC2Client, type Tag, StopInstancesCommand, RunInstancesCommand as Run, paginateDescribeVolumes',
    );
    expect(ungranted(actionsIn(added))).toEqual(['ec2:RunInstances', 'ec2:DescribeVolumes']);
    for (const hiding of [
      source('EC2'),
      source('waitUntilInstanceRunning'),
      "import * as ec2 from '@aws-sdk/client-ec2';",
      "await import('@aws-sdk/client-ec2');",
    ])
      expect(() => actionsIn(hiding)).toThrow();
  });
});

describe("the portal's role", () => {
  it('is assumed only by the portal, with the external id', () => {
    const assume = (more) =>
      allows(trust, 'sts:AssumeRole', NAMES.roleArn, {
        'sts:ExternalId': 'the-external-id',
        'sts:RoleSessionName': sessionNameOf('ada@example.com'),
        'aws:PrincipalArn': 'arn:aws:iam::111122223333:role/with/a/path/Portal',
        ...more,
      });
    expect(trust[0].Statement[0].Principal).toEqual({ AWS: 'arn:aws:iam::111122223333:root' });
    expect([assume({}), assume({ 'sts:RoleSessionName': 'stacklease' })]).toEqual([true, true]);
    expect(assume({ 'sts:ExternalId': undefined })).toBe(false);
    expect(assume({ 'aws:PrincipalArn': 'arn:aws:iam::111122223333:role/OtherPortal' })).toBe(
      false,
    );
  });

  it('creates a stack only with our tag and the execution role', () => {
    const create = (context) => allows(portal, 'cloudformation:CreateStack', STACK, context);
    const role = { 'cloudformation:RoleArn': NAMES.executionRoleArn };
    const tag = tagged('aws:RequestTag');
    expect([{ ...role, ...tag }, role, tag].map(create)).toEqual([true, false, false]);
  });

  it('passes one role, to CloudFormation alone', () => {
    const pass = (role, service) =>
      allows(portal, 'iam:PassRole', role, { 'iam:PassedToService': `${service}.amazonaws.com` });
    expect(pass(NAMES.executionRoleArn, 'cloudformation')).toBe(true);
    expect(pass(NAMES.executionRoleArn, 'lambda')).toBe(false);
    expect(pass(iam('role/Admin'), 'cloudformation')).toBe(false);
  });

  it.each([
    ['cloudformation:DeleteStack', STACK],
    ['cloudformation:ExecuteChangeSet', STACK],
    ['cloudformation:GetTemplate', STACK],
    ['ec2:StopInstances', arn('ec2', 'instance/i-1')],
    ['ssm:SendCommand', arn('ec2', 'instance/i-1'), 'ssm:resourceTag'],
    ['rds:StopDBCluster', arn('rds', 'cluster:orders')],
    ['ecs:UpdateService', arn('ecs', 'service/main/web')],
    ['secretsmanager:GetSecretValue', arn('secretsmanager', 'secret:key-AbCdEf')],
  ])(
    'by default has %s only on what carries our tag',
    (action, resource, key = 'aws:ResourceTag') => {
      const tags = [tagged(key), tagged(key, 'ins_another'), {}];
      expect(tags.map((context) => allows(usual, action, resource, context))).toEqual([
        true,
        false,
        false,
      ]);
    },
  );

  it('by default changes nothing without a condition, but for its bucket', () => {
    const unconditional = usual
      .flatMap(({ Statement }) => Statement)
      .filter(
        ({ Effect, Condition }) =>
          Effect === 'Allow' && !/Tag\/|Service|CreateAction/.test(JSON.stringify(Condition)),
      )
      .flatMap(({ Action }) => Action);
    // SendCommand is here for its document, and needs the instance too.
    expect(unconditional.filter((action) => !/:(Describe|List|Get|Simulate)/.test(action))).toEqual(
      ['s3:PutObject', 'ssm:SendCommand'],
    );
  });

  it('reaches other stacks with adoption, but never the onboarding stack', () => {
    const own = arn('cloudformation', `stack/${NAMES.stack}/1`);
    expect(allows(portal, 'cloudformation:DeleteStack', STACK)).toBe(true);
    expect(allows(portal, 'cloudformation:CreateChangeSet', own)).toBe(false);
  });
});

describe('the boundary', () => {
  const role = iam('role/stacklease/stacks/demo-Role-1');
  const bounded = { 'iam:PermissionsBoundary': NAMES.boundaryArn };

  it.each([
    'iam:CreateRole',
    'iam:PutRolePolicy',
    'iam:AttachRolePolicy',
    'iam:PutRolePermissionsBoundary',
  ])('allows %s only for a role that it binds too', (action) => {
    const other = { 'iam:PermissionsBoundary': 'arn:aws:iam::aws:policy/AdministratorAccess' };
    expect([bounded, other, {}].map((each) => allows(boundary, action, role, each))).toEqual([
      true,
      false,
      false,
    ]);
    expect(allows(boundary, action, NAMES.executionRoleArn, bounded)).toBe(false);
  });

  it.each([
    ['iam:DeleteRolePermissionsBoundary', role, bounded],
    ['iam:CreatePolicyVersion', NAMES.boundaryArn],
    ['iam:UpdateAssumeRolePolicy', NAMES.roleArn],
    ['iam:PassRole', iam('role/Admin')],
    ['sts:AssumeRole', iam('role/Admin')],
    ['iam:CreateUser', iam('user/someone')],
    ['cloudformation:UpdateStack', STACK],
    ['cloudformation:TagResource', STACK],
    ['cloudtrail:StopLogging', '*'],
    ['s3:PutObject', `arn:aws:s3:::${NAMES.templateBucket}/stacklease/a.template`],
    ['ec2:RunInstances', '*', { 'aws:RequestedRegion': 'us-east-1' }],
    ['kinesis:CreateStream', '*'],
  ])('stops %s on %s', (action, resource, context = {}) => {
    expect(allows(boundary, action, resource, context)).toBe(false);
  });

  it('allows nested stacks, and the services that were added', () => {
    const template = `arn:aws:s3:::${NAMES.templateBucket}/stacklease/a.template`;
    expect(allows(boundary, 's3:GetObject', template)).toBe(true);
    expect(allows(boundary, 'cloudformation:UpdateStack', STACK, OURS)).toBe(true);
    const wider = policiesIn(templateWith({ extraServices: ['kinesis'] })).boundary;
    expect(allows(wider, 'kinesis:CreateStream')).toBe(true);
  });

  it('is found from the execution role, if the template made that', () => {
    expect(boundaryOf(NAMES.executionRoleArn)).toBe(NAMES.boundaryArn);
    expect([boundaryOf(iam('role/Execution')), boundaryOf(null)]).toEqual([undefined, undefined]);
  });
});

describe('the template', () => {
  it('passes the validator, which objects only to the names that are fixed on purpose', () => {
    expect(faultsOf(templateWith()).filter(({ code }) => code !== 'name_shared')).toEqual([]);
  });

  it("stays within AWS's limits at its largest", () => {
    const region = 'ap-southeast-10';
    const { extraServices } = onboardingRequestSchema.parse({
      ...{ accountId: SITE.accountId, region },
      extraServices: Array.from({ length: 25 }, (_, index) => `s${index}`.padEnd(40, 'x')),
    });
    const template = templateWith({ region, extraServices });
    const largest = policiesIn(template);
    expect(Buffer.byteLength(template)).toBeLessThan(51_200);
    // One of them is the boundary.
    expect(template.match(/Type: AWS::IAM::ManagedPolicy/g).length - 1).toBeLessThanOrEqual(10);
    for (const document of [...largest.portal, ...largest.boundary])
      expect(JSON.stringify(document).length).toBeLessThan(6144);
    const { executionRole, templateBucket } = onboardingNames({ ...SITE, region });
    expect(Math.max(executionRole.length, templateBucket.length)).toBeLessThan(64);
  });

  it("has the ARNs of its region's partition", () => {
    const template = templateWith({
      region: 'us-gov-west-1',
      trusted: { account: 'arn:aws-us-gov:iam::111122223333:root', arns: [] },
    });
    expect(new Set(template.match(/arn:[\w-]+:/g))).toEqual(new Set(['arn:aws-us-gov:']));
  });
});

it('makes a session name that STS takes of any handle, and never the same of two', () => {
  const long = 'a'.repeat(60);
  const handles = ["o'neil@x.org", 'o_neil@x.org', 'zoë@x.org', `${long}@x.org`, `${long}@y.org`];
  const names = handles.map(sessionNameOf);
  for (const name of names) expect(name).toMatch(/^stacklease-[\w+=,.@-]{1,53}$/);
  expect(new Set(names).size).toBe(handles.length);
  expect(names[1]).toBe('stacklease-o_neil@x.org');
});

describe('the docs', () => {
  const text = ['docs/aws.md', 'docs/aws-permissions.md']
    .map((page) => readFileSync(page, 'utf8'))
    .join('\n')
    .replace(/ +/g, ' ');
  const rowsUnder = (heading) =>
    text
      .split('\n\n')
      .filter((block) => block.startsWith(heading))
      .flatMap((table) => table.split('\n').slice(2));

  it('have the permissions of the template', () => {
    expect(rowsUnder('| For | On | Actions |').sort()).toEqual(permissionRows().sort());
  });

  it('have its features and services', () => {
    expect(rowsUnder('| Feature |')).toEqual(
      FEATURE_IDS.map(
        (id) => `| \`${id}\` | ${FEATURES[id].purpose} | ${FEATURES[id].beyond ?? 'No'} |`,
      ),
    );
    for (const services of [REGIONAL_SERVICES, GLOBAL_SERVICES])
      expect(text).toContain(`: ${services.map((name) => `\`${name}\``).join(', ')}.`);
  });
});
