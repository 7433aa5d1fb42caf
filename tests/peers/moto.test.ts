import { CloudFormation } from '@aws-sdk/client-cloudformation';
import { EC2 } from '@aws-sdk/client-ec2';
import { Route53 } from '@aws-sdk/client-route-53';
import { STS } from '@aws-sdk/client-sts';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { allChoices } from '@/lib/client/choices';
import { NAMED_NETWORK, ROUTES_BY_NAME } from '../support/composed';
import { IN_A_NETWORK, NETWORK, ON_A_PARENT } from '../support/curated';
import { startFaultProxy } from '../support/fault-proxy';
import { borrowPortal } from '../support/borrowed-portal';
import { HOST_SETTINGS } from '../support/host-rig';
import { describeWith, programPath } from '../support/prerequisites';
import { freePort, runProcess } from '../support/processes';
import { clientAt, cloudFormationAt } from '../support/rig';
import { queueTemplate } from '../support/templates';
import { untilStatus } from '../support/until';
import { untilSettled } from '../support/updating';

describeWith('moto', 'the portal on moto', () => {
  let moto, portal, aws, ec2, endpoint;

  beforeAll(async () => {
    const port = await freePort();
    endpoint = `http://127.0.0.1:${port}`;
    moto = runProcess(programPath('moto_server'), ['-H', '127.0.0.1', '-p', String(port)]);
    portal = await borrowPortal({ env: HOST_SETTINGS });
    await moto.printed(/Running on/);
    aws = cloudFormationAt(endpoint);
    ec2 = new EC2(clientAt(endpoint));
    const target = await portal.api.putTarget({
      params: { name: 'moto' },
      body: { region: 'us-east-1', endpoint },
    });
    expect(target).toMatchObject({ accountId: '123456789012', simulated: false });
  });

  afterAll(() => Promise.all([portal.stop(), moto.end()]));

  async function launchAndTearDown(blueprint, whileReady = async () => {}) {
    const { id } = await portal.api.putEnvironment({
      params: { ref: blueprint },
      body: { blueprint, target: 'moto' },
    });
    const ready = await untilStatus(portal.api, id, 'ready');
    const describe = async () =>
      (await aws.describeStacks({ StackName: ready.stacks[0].stackId })).Stacks[0];
    expect((await describe()).Tags).toContainEqual({ Key: 'stacklease:environment', Value: id });
    await whileReady();

    await portal.api.deleteEnvironment({ params: { ref: id } });
    await untilStatus(portal.api, id, 'deleted');
    expect((await describe()).StackStatus).toBe('DELETE_COMPLETE');
    return ready;
  }

  it('launches and tears down the queue starter', async () => {
    const { id, outputs, resources, job } = await launchAndTearDown('queue-worker');
    const { spans } = await portal.api.getTimeline({ params: { ref: id }, query: { job: 1 } });
    expect(spans).toContainEqual(
      expect.objectContaining({ id: 'Table', state: 'created', startedAt: null }),
    );
    expect(outputs.QueueUrl).toContain('123456789012');
    expect(resources).toContainEqual(
      expect.objectContaining({ logicalId: 'Table', status: 'CREATE_COMPLETE' }),
    );
    expect(job.progress.done).toBe(job.progress.total);
  });

  it('makes nested stacks of files at relative paths', async () => {
    const nesting = (path) =>
      `Resources:\n  Inner:\n    Type: AWS::CloudFormation::Stack\n    Properties:\n      TemplateURL: ${path}\n      Parameters: { Delay: '7' }\n`;
    const files = {
      'template.yaml': nesting('stacks/middle.yaml'),
      'stacks/middle.yaml': `Parameters: { Delay: { Type: Number } }\n${nesting('../queue.json')}`,
      'queue.json': queueTemplate(),
    };
    await portal.api.putBlueprint({ params: { slug: 'nested' }, body: { files } });
    await expect(launchAndTearDown('nested')).rejects.toThrow(/moto has no template bucket/);
    expect((await portal.api.listEnvironments({ query: {} })).items).toEqual([]);

    await portal.api.createTemplateBucket({ params: { name: 'moto' } });
    await launchAndTearDown('nested', async () => {
      const { Stacks } = await aws.describeStacks({});
      expect(Stacks).toHaveLength(3);
      expect(Stacks.find((stack) => stack.Description === 'One queue')).toMatchObject({
        Parameters: [{ ParameterKey: 'Delay', ParameterValue: '7' }],
        Outputs: [{ OutputKey: 'QueueUrl' }],
      });
    });
    expect((await aws.describeStacks({})).Stacks).toEqual([]);
  });

  it('lists what EC2 has, and the stacks to import from', async () => {
    const { api } = portal;
    const blueprints = { network: NETWORK, inside: IN_A_NETWORK, child: ON_A_PARENT };
    for (const [slug, text] of Object.entries(blueprints)) {
      await api.putBlueprint({ params: { slug }, body: { files: { 'template.yaml': text } } });
    }
    const body = { blueprint: 'network', target: 'moto', inputs: { Name: 'blue' } };
    await api.putEnvironment({ params: { ref: 'net' }, body });
    const inputs = { Vpc: (await untilStatus(api, 'net', 'ready')).outputs.Vpc };
    async function names(slug, input, given = {}) {
      const { items } = await allChoices(api, slug, { input, target: 'moto', inputs: given });
      return items.map(({ name }) => name);
    }
    expect(await names('inside', 'Vpc')).toEqual(['blue', 'Default VPC']);
    expect(await names('inside', 'Subnets', inputs)).toEqual(['blue private', 'blue public']);
    expect(await names('inside', 'Group', inputs)).toEqual(['default', 'web']);
    expect(await names('inside', 'Key')).toEqual([]);
    expect(await names('inside', 'Zone')).toContain('us-east-1a');
    expect(await names('child', 'Parent')).toEqual(['net']);
  });

  it("launches mcollective-demo, whose five nodes each have the broker's address in their UserData", async () => {
    const inputs = { nodes: 5, ImageId: 'ami-03cf127a' };
    await portal.api.putEnvironment({
      params: { ref: 'mco' },
      body: { blueprint: 'mcollective-demo', target: 'moto', inputs },
    });
    await untilStatus(portal.api, 'mco', 'ready');
    const [broker, ...nodes] = (await portal.api.listHosts({ params: { ref: 'mco' } })).items;
    expect([broker, ...nodes].map(({ name }) => name).join()).toBe(
      'Broker,Node1,Node2,Node3,Node4,Node5',
    );
    for (const { instanceId: InstanceId } of nodes) {
      const { UserData } = await ec2.describeInstanceAttribute({
        InstanceId,
        Attribute: 'userData',
      });
      expect(atob(UserData.Value)).toContain(`='${broker.privateIp}'\n`);
    }
    const { items } = await portal.api.listSteps({ params: { ref: 'mco' } });
    expect(new Set(items.map(({ status }) => status))).toEqual(new Set(['not_executed']));
  });

  it('takes mcollective-demo from 3 nodes to 5 to 2, and those that stay keep their ids', async () => {
    async function idsWith(nodes) {
      const inputs = { nodes, ImageId: 'ami-03cf127a' };
      const params = { ref: 'resized' };
      await portal.api.putEnvironment({
        params,
        body: {
          blueprint: 'mcollective-demo',
          target: 'moto',
          inputs,
          allowReplacement: nodes === 2,
        },
      });
      expect((await untilSettled(portal.api, 'resized')).job).toMatchObject({
        status: 'succeeded',
      });
      const { items } = await portal.api.listHosts({ params });
      return items.map(({ instanceId }) => instanceId);
    }
    const [three, five, two] = [await idsWith(3), await idsWith(5), await idsWith(2)];
    expect([three.length, five.length]).toEqual([4, 6]);
    expect([five.slice(0, 4), two]).toEqual([three, three.slice(0, 3)]);
    const { Reservations } = await ec2.describeInstances({ InstanceIds: five.slice(3) });
    expect(Reservations.map(({ Instances }) => Instances[0].State.Name)).toEqual(
      Array(3).fill('terminated'),
    );
  });

  it('finds, of two route tables with one name, the one in each VPC', async () => {
    const { api } = portal;
    await api.putBlueprint({
      params: { slug: 'named' },
      body: { files: { 'template.yaml': NAMED_NETWORK } },
    });
    await api.putBlueprint({ params: { slug: 'routes' }, body: { files: ROUTES_BY_NAME } });
    // Moto reports AWS's quota of five VPCs, which the other tests' region has nearly used up.
    const [target, region] = ['moto-west', 'us-west-2'];
    await api.putTarget({ params: { name: target }, body: { region, endpoint } });
    async function outputsOf(ref, blueprint, inputs) {
      await api.putEnvironment({ params: { ref }, body: { blueprint, target, inputs } });
      return (await untilStatus(api, ref, 'ready')).outputs;
    }
    const names = ['east', 'west'];
    const made = await Promise.all(names.map((Name) => outputsOf(Name, 'named', { Name })));
    // Moto's CloudFormation drops a route table's tags.
    await new EC2({ ...clientAt(endpoint), region }).createTags({
      Resources: made.map(({ RouteTableId }) => RouteTableId),
      Tags: [{ Key: 'Name', Value: 'public' }],
    });
    const found = await Promise.all(
      names.map((Network) => outputsOf(`in-${Network}`, 'routes', { Network })),
    );
    expect(made[0].RouteTableId).not.toBe(made[1].RouteTableId);
    expect(found).toEqual(made);
  });

  it('finds each other kind of thing by its name', async () => {
    const named = (ResourceType) => ({
      TagSpecifications: [{ ResourceType, Tags: [{ Key: 'Name', Value: 'own' }] }],
    });
    const { VpcId } = (await ec2.createVpc({ CidrBlock: '10.9.0.0/16', ...named('vpc') })).Vpc;
    const { SubnetId } = (
      await ec2.createSubnet({ VpcId, CidrBlock: '10.9.0.0/24', ...named('subnet') })
    ).Subnet;
    const { InternetGatewayId } = (await ec2.createInternetGateway(named('internet-gateway')))
      .InternetGateway;
    await ec2.attachInternetGateway({ VpcId, InternetGatewayId });
    const zoneOf = async (more) =>
      (
        await new Route53(clientAt(endpoint)).createHostedZone({
          Name: 'own',
          CallerReference: JSON.stringify(more),
          ...more,
        })
      ).HostedZone.Id.split('/').at(-1);
    const made = {
      subnet: SubnetId,
      internet_gateway: InternetGatewayId,
      security_group: (
        await ec2.createSecurityGroup({ VpcId, GroupName: 'own', Description: 'own' })
      ).GroupId,
      network_acl: (await ec2.createNetworkAcl({ VpcId, ...named('network-acl') })).NetworkAcl
        .NetworkAclId,
      nat_gateway: (
        await ec2.createNatGateway({
          SubnetId,
          ConnectivityType: 'private',
          ...named('natgateway'),
        })
      ).NatGateway.NatGatewayId,
      hosted_zone: await zoneOf({}),
      private_zone: await zoneOf({
        VPC: { VPCId: VpcId, VPCRegion: 'us-east-1' },
        HostedZoneConfig: { PrivateZone: true, Comment: 'own' },
      }),
    };
    const lookups = Object.fromEntries(
      ['vpc', ...Object.keys(made)].map((find) => [find, { find, name: 'own' }]),
    );
    lookups.private_zone = { find: 'hosted_zone', name: 'own', private: true };
    const files = {
      'template.json': queueTemplate(),
      'blueprint.yaml': JSON.stringify({ lookups }),
    };
    await portal.api.putBlueprint({ params: { slug: 'kinds' }, body: { files } });
    const { found } = await portal.api.putEnvironment({
      params: { ref: 'kinds' },
      body: { blueprint: 'kinds', target: 'moto' },
    });
    expect(Object.fromEntries(found.map(({ name, value }) => [name, value]))).toEqual({
      vpc: VpcId,
      ...made,
    });
  });

  it('connects a second account through its onboarding template, and launches there as the user', async ({
    onTestFinished,
  }) => {
    const { api } = portal;
    const accountId = '210987654321';
    const proxy = await startFaultProxy(endpoint);
    onTestFinished(proxy.close);
    // Moto's own identity has an ARN of no form that AWS knows.
    const trust = 'arn:aws:iam::123456789012:user/moto';
    const { template, stackName, target } = await api.generateOnboarding({
      body: { accountId, region: 'us-east-1', endpoint: proxy.url, trust },
    });

    const { Credentials: admin } = await new STS(clientAt(endpoint)).assumeRole({
      RoleArn: `arn:aws:iam::${accountId}:role/Administrator`,
      RoleSessionName: 'administrator',
    });
    const other = new CloudFormation({
      ...clientAt(endpoint),
      credentials: {
        accessKeyId: admin.AccessKeyId,
        secretAccessKey: admin.SecretAccessKey,
        sessionToken: admin.SessionToken,
      },
    });
    await other.createStack({
      StackName: stackName,
      TemplateBody: template,
      Capabilities: ['CAPABILITY_NAMED_IAM'],
    });
    const [{ Outputs }] = (await other.describeStacks({ StackName: stackName })).Stacks;
    expect(
      Object.fromEntries(Outputs.map((each) => [each.OutputKey, each.OutputValue])),
    ).toMatchObject({
      RoleArn: target.roleArn,
      ExecutionRoleArn: target.executionRoleArn,
      TemplateBucket: target.templateBucket,
    });
    expect(await api.putTarget({ params: { name: 'second' }, body: target })).toMatchObject({
      accountId,
    });

    // It is large, so that it goes through the new bucket.
    const files = { 'template.json': queueTemplate() + ' '.repeat(51_200) };
    await api.putBlueprint({ params: { slug: 'elsewhere' }, body: { files } });
    const robot = (await portal.developer('robot')).api;
    const { id } = await robot.putEnvironment({
      params: { ref: 'elsewhere' },
      body: { blueprint: 'elsewhere', target: 'second' },
    });
    const [{ name, stackId }] = (await untilStatus(api, id, 'ready')).stacks;
    expect((await other.describeStacks({ StackName: stackId })).Stacks[0].RoleARN).toBe(
      target.executionRoleArn,
    );
    await expect(aws.describeStacks({ StackName: name })).rejects.toThrow(/does not exist/);

    const [{ accessKeyId }] = proxy.callsTo('CreateStack');
    expect((await new STS(clientAt(endpoint, accessKeyId)).getCallerIdentity()).Arn).toMatch(
      new RegExp(`^arn:aws:sts::${accountId}:assumed-role/.*-portal/stacklease-robot$`),
    );
    expect(new Set(proxy.callsTo('AssumeRole').map(({ params }) => params.ExternalId))).toEqual(
      new Set([target.externalId]),
    );
    await robot.deleteEnvironment({ params: { ref: id } });
    await untilStatus(api, id, 'deleted');

    // Moto has no policy simulator, and the test must not take its silence for a yes.
    expect(await api.testConnection({ params: { name: 'second' } })).toMatchObject({
      verdict: 'unverified',
      identity: expect.stringContaining(accountId),
    });
  });

  it('creates a bucket, and sends a large template through it', async () => {
    const files = { 'template.json': queueTemplate() + ' '.repeat(51_200) };
    await portal.api.putBlueprint({ params: { slug: 'large' }, body: { files } });
    await portal.api.createTemplateBucket({ params: { name: 'moto' } });
    expect((await launchAndTearDown('large')).outputs).toHaveProperty('QueueUrl');
  });
});
