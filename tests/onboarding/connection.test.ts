import { describe, expect, it } from 'vitest';
import { boundaryOf } from '@/lib/domain/onboarding/names';
import { withQuickPortal } from '../cli/portal';
import { connect } from '../simulator/support';
import { awsError } from '../support/fault-proxy';
import { startRig } from '../support/rig';
import { problemOf } from '../support/shared-portal';
import { untilSettled } from '../support/updating';

const ACCOUNT = '210987654321';
const WITH_A_ROLE = `Parameters:
  Purpose: { Type: String, Default: first }
  StackleaseBoundary: { Type: String, Default: '' }
Resources:
  Role:
    Type: AWS::IAM::Role
    Properties:
      Description: !Ref Purpose
      Path: /stacklease/stacks/
      PermissionsBoundary: !Ref StackleaseBoundary
      AssumeRolePolicyDocument:
        Statement: [{ Effect: Allow, Action: 'sts:AssumeRole', Principal: { Service: ec2.amazonaws.com } }]
Outputs:
  Boundary: { Value: !Ref StackleaseBoundary }
`;

const cli = withQuickPortal();

/** A simulated account in which the template, after `edit`, has been deployed. */
async function onboarded(onTestFinished, edit = (template) => template) {
  const { api } = cli.portal();
  const rig = await startRig(api, onTestFinished, { template: WITH_A_ROLE });
  const { template, stackName, target } = await api.generateOnboarding({
    body: { accountId: ACCOUNT, region: 'us-east-1', endpoint: rig.proxy.url },
  });
  const stack = await connect(rig.simulatorUrl, { key: ACCOUNT }).launch(edit(template), {
    StackName: stackName,
    Capabilities: ['CAPABILITY_NAMED_IAM'],
  });
  expect(stack.StackStatus).toBe('CREATE_COMPLETE');
  const params = { name: rig.name };
  await api.putTarget({ params, body: { ...target, readsPerSecond: 50, writesPerSecond: 50 } });
  return { api, rig, target, test: () => api.testConnection({ params }) };
}

const idsWith = (status, { checks }) =>
  checks.filter((check) => check.status === status).map(({ id }) => id);

describe('a connection test', () => {
  it('finds what the template grants, and only reads', async ({ onTestFinished }) => {
    const { rig, test } = await onboarded(onTestFinished);
    const result = await test();
    expect(result).toMatchObject({ verdict: 'ready', notes: [], simulated: true });
    expect(idsWith('granted', result).join()).toBe(
      'stacks,headroom,lookups,hosts,secrets,sleep,receipts,pricing,nesting',
    );
    expect(idsWith('missing', result).join()).toBe('evidence,actions,drift,cleanup,adoption');
    // Reconciling reads the account meanwhile.
    expect(
      rig.proxy.calls
        .map(({ action }) => action)
        .filter((action) => !/^(Describe|List|Get|Simulate|AssumeRole)/.test(action)),
    ).toEqual([]);
  });

  it('names each missing permission, and the command then fails', async ({ onTestFinished }) => {
    const { rig, target, test } = await onboarded(onTestFinished, (template) =>
      template
        .replace(/ +- cloudformation:ListExports\n/, '')
        .replace('- iam:PassRole', '- iam:GetRole'),
    );
    const { verdict, checks } = await test();
    expect(verdict).toBe('incomplete');
    expect(checks[0].missing).toEqual([
      { action: 'cloudformation:ListExports', resource: '*', reason: 'not_allowed' },
      { action: 'iam:PassRole', resource: target.executionRoleArn, reason: 'not_allowed' },
    ]);
    const { code, stdout } = await cli.run(`target test ${rig.name}`);
    expect(stdout).toContain(`iam:PassRole on ${target.executionRoleArn}: no policy allows it`);
    expect(code).toBe(1);
  });

  it('asks one by one what IAM will not take together, and says when it may not ask', async ({
    onTestFinished,
  }) => {
    const { rig, target, test } = await onboarded(onTestFinished);
    rig.proxy.spoil('SimulatePrincipalPolicy', ({ params }, forward) =>
      params['ActionNames.member.2'] === 'cloudformation:DescribeEvents'
        ? awsError('InvalidInput', 'These actions require different authorization information.')
        : forward(),
    );
    expect((await test()).verdict).toBe('ready');

    rig.proxy.spoil('SimulatePrincipalPolicy', () => awsError('AccessDenied', 'No.', 403));
    const result = await test();
    expect([result.verdict, idsWith('granted', result)]).toEqual(['unverified', []]);
    expect(result.notes[0]).toBe(
      `To check ${target.roleArn}, the portal needs iam:SimulatePrincipalPolicy on it.`,
    );

    rig.proxy.spoil('AssumeRole', () => awsError('AccessDenied', 'Not for sts:AssumeRole.', 403));
    await expect(test()).rejects.toThrow('Not for sts:AssumeRole.');
  });
});

describe('an onboarded target', () => {
  it("gives a template the boundary, and acts in each user's name", async ({ onTestFinished }) => {
    const { api, rig, target } = await onboarded(onTestFinished);
    const sessions = new Map();
    rig.proxy.spoil('AssumeRole', async ({ params }, forward) => {
      const reply = await forward();
      sessions.set(/<AccessKeyId>(\w+)/.exec(reply.body)[1], params.RoleSessionName);
      return reply;
    });
    const ada = (await cli.portal().developer('ada')).api;
    const request = (Purpose) => ({
      params: { ref: rig.name },
      body: { blueprint: rig.name, target: rig.name, inputs: { Purpose } },
    });
    const { id } = await ada.putEnvironment(request('first'));
    const outputs = { Boundary: boundaryOf(target.executionRoleArn) };
    expect(await untilSettled(api, id)).toMatchObject({ status: 'ready', outputs });
    await ada.putEnvironment(request('second'));
    expect(await untilSettled(api, id)).toMatchObject({
      job: { kind: 'update', status: 'succeeded' },
      outputs,
    });
    await rig.tearDown('deleted', id);

    const who = (action) => sessions.get(rig.proxy.callsTo(action)[0].accessKeyId);
    expect(['CreateStack', 'CreateChangeSet', 'ExecuteChangeSet'].map(who)).toEqual(
      Array(3).fill('stacklease-ada'),
    );
    expect(who('DeleteStack')).toMatch(/^stacklease-(?!ada$)/);
  });

  it("still works where the trust policy takes only the portal's own session name", async ({
    onTestFinished,
  }) => {
    const { rig, test } = await onboarded(onTestFinished);
    rig.proxy.spoil('AssumeRole', ({ params }, forward) =>
      params.RoleSessionName === 'stacklease' ? forward() : awsError('AccessDenied', 'No.', 403),
    );
    await rig.launch();
    await rig.until('ready');
    expect(await test()).toMatchObject({
      identity: expect.stringMatching(/\/stacklease$/),
      notes: [expect.stringContaining('sts:RoleSessionName like stacklease*')],
    });
  });
});

it('refuses to launch a role that lacks the boundary', async ({ onTestFinished }) => {
  const { api, rig } = await onboarded(onTestFinished);
  const files = { 'template.yaml': WITH_A_ROLE.replace(/ +PermissionsBoundary.*\n/, '') };
  await api.putBlueprint({ params: { slug: 'unbounded' }, body: { files } });
  const body = { blueprint: 'unbounded', target: rig.name };
  expect(
    (await problemOf(api.putEnvironment({ params: { ref: 'unbounded' }, body }))).findings,
  ).toMatchObject([
    { code: 'role_without_boundary', message: expect.stringContaining('add both to Role.') },
  ]);
});

describe('asking for a template', () => {
  const trust = 'arn:aws:iam::111122223333:role/Portal';

  it('prints it, and apart from it the next steps', async () => {
    const { code, stdout, stderr } = await cli.run(
      `target onboard prod --account 2109-8765-4321 --region eu-west-1 --trust ${trust} --features sleep`,
    );
    const { template, target } = await cli.portal().api.generateOnboarding({
      body: { accountId: ACCOUNT, region: 'eu-west-1', trust, features: ['sleep'] },
    });
    expect([code, stdout]).toEqual([0, template]);
    expect(template.match(/^ {2}\w+Policy:/gm)).toEqual([
      '  SleepPolicy:',
      '  TemplateBucketPolicy:',
    ]);
    expect(stderr).toContain(
      `stacklease target set prod --region eu-west-1 --role-arn ${target.roleArn} --external-id ${target.externalId} --execution-role-arn ${target.executionRoleArn} --template-bucket ${target.templateBucket}\n`,
    );
  });

  it.each([
    [{ accountId: '1234' }, /12 digits/],
    [{ trust: 'arn:aws:iam::111122223333:role/*' }, /ARN of a role or a user/],
    [{ trust: 'arn:aws:iam::111122223333:role/{{resolve:ssm:a}}' }, /ARN of a role or a user/],
    [{ region: 'cn-north-1' }, /another partition/],
    [{ features: ['everything'] }, /Choose features from lookups/],
    [{ extraServices: ['iam'] }, /All of iam would let a template out/],
    [{ extraServices: ['*'] }, /prefix in IAM/],
  ])('refuses %j', async (more, message) => {
    const body = { accountId: ACCOUNT, region: 'eu-west-1', trust, ...more };
    await expect(cli.portal().api.generateOnboarding({ body })).rejects.toThrow(message);
  });
});
