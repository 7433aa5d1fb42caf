import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inputsInForce } from '@/lib/domain/blueprint/compile';
import { Environment } from '@/lib/domain/checks/model/environment';
import { ANYWHERE } from '@/lib/domain/checks/samples';
import { readSum } from '@/lib/domain/cost/dollars';
import { shortageOf } from '@/lib/domain/guardrails/headroom';
import { judge } from '@/lib/domain/guardrails/judge';
import { fits } from '@/lib/domain/guardrails/patterns';
import { slipsIn } from '@/lib/domain/guardrails/slips';
import { measure } from '@/lib/server/services/guardrails/footprints';
import { contentsOf, resource, template } from '../checks/support';

function footprintOf(source, inputs = {}) {
  const contents = contentsOf(source);
  return measure(new Environment(contents, inputsInForce(contents, inputs), ANYWHERE));
}

const PLAIN = { action: 'launch', hourly: 0, unpriced: [], seconds: 3600, setsLease: true };

/** What a rule has against a launch, without the words that lead up to it. */
function faults(limits, source, inputs?, more = {}) {
  const request = { ...PLAIN, footprint: footprintOf(source, inputs), ...more };
  return judge({ name: 'rule', limits }, request).map(({ message }) =>
    message.replace(/^.*?(, and |, since )/, ''),
  );
}

const QUEUE = template(resource('Queue', 'SQS::Queue'));
const small = { instanceSizes: ['t4g.*'] };

describe('types', () => {
  it('are judged after conditions, loops and nesting', () => {
    const files = {
      'template.yaml': `
Transform: AWS::LanguageExtensions
Parameters: { Users: { Type: String, Default: 'no' } }
Resources:
  Fn::ForEach::Topics: [Name, [A, B], { 'Topic\${Name}': { Type: AWS::SNS::Topic } }]
  Inner: { Type: AWS::CloudFormation::Stack, Properties: { TemplateURL: inner.yaml, Parameters: { Users: !Ref Users } } }`,
      'inner.yaml': `
Parameters: { Users: { Type: String } }
Conditions: { HasUser: !Equals [!Ref Users, 'yes'] }
Resources:
  User: { Type: AWS::IAM::User, Condition: HasUser }`,
    };
    const noIam = { resourceTypes: ['!aws::iam::*'] };
    expect(faults(noIam, files)).toEqual([]);
    expect(faults(noIam, files, { Users: 'yes' })).toEqual([
      'this has AWS::IAM::User (Inner.User).',
    ]);
    expect(faults({ resourceTypes: ['AWS::CloudFormation::*'] }, files)).toEqual([
      'this has AWS::SNS::Topic (TopicA and TopicB).',
    ]);
  });
});

describe('sizes', () => {
  it('are followed through a mapping, to the input that chooses them', () => {
    const source = template(
      resource('Server', 'EC2::Instance', 'InstanceType: !FindInMap [Sizes, !Ref Tier, Type]'),
      [
        'Parameters: { Tier: { Type: String } }',
        'Mappings: { Sizes: { s: { Type: t4g.nano }, l: { Type: m7g.large } } }',
      ].join('\n'),
    );
    expect(faults(small, source, { Tier: 's' })).toEqual([]);
    const request = { ...PLAIN, footprint: footprintOf(source, { Tier: 'l' }) };
    expect(judge({ name: 'small', limits: small }, request)).toEqual([
      {
        limit: 'instanceSizes',
        input: 'Tier',
        message:
          'The guardrail small allows only the instance size t4g.*, and Server is m7g.large.',
      },
    ]);
  });

  const own = resource(
    'Shape',
    'EC2::LaunchTemplate',
    'LaunchTemplateData: { InstanceType: t4g.small }',
  );
  const group = (properties) => resource('It', 'AutoScaling::AutoScalingGroup', properties);
  const unknown = ['only AWS can tell the size of It.'];
  it.for([
    ['a database', resource('It', 'RDS::DBInstance', 'DBInstanceClass: db.t4g.micro'), []],
    [
      'a cache',
      resource('It', 'ElastiCache::CacheCluster', 'CacheNodeType: cache.r7g.large'),
      ['It is cache.r7g.large.'],
    ],
    [
      'a list',
      resource('It', 'EKS::Nodegroup', 'InstanceTypes: [t4g.small, c7g.large]'),
      ['It is c7g.large.'],
    ],
    ["AWS's default", resource('It', 'EC2::Instance'), ['It is m1.small.']],
    [
      'an own launch template',
      [own, group('LaunchTemplate: { LaunchTemplateId: !Ref Shape }')],
      [],
    ],
    ["another's launch template", group('LaunchTemplate: { LaunchTemplateId: lt-1 }'), unknown],
    [
      "another's launch template beside an override",
      group(
        'MixedInstancesPolicy: { LaunchTemplate: { Overrides: [{ InstanceRequirements: {} }] } }',
      ),
      unknown,
    ],
    [
      'a spot launch template',
      resource(
        'It',
        'EC2::LaunchTemplate',
        'LaunchTemplateData: { InstanceType: t4g.small, InstanceMarketOptions: { SpotOptions: { SpotInstanceType: one-time } } }',
      ),
      [],
    ],
    [
      "a fleet of another's launch template",
      resource(
        'It',
        'EC2::EC2Fleet',
        'LaunchTemplateConfigs: [{ LaunchTemplateSpecification: { LaunchTemplateId: lt-1 } }]',
      ),
      unknown,
    ],
    ['an import', resource('It', 'EC2::Instance', 'InstanceType: !ImportValue size'), unknown],
    [
      'a dynamic reference',
      resource('It', 'EC2::Instance', 'InstanceType: "{{resolve:ssm:t4g.size}}"'),
      unknown,
    ],
    [
      "a function's variables",
      resource(
        'It',
        'Lambda::Function',
        'Environment: { Variables: { InstanceType: p5.48xlarge } }',
      ),
      [],
    ],
  ])('are found in %s', ([, resources, expected]) => {
    expect(faults(small, template(resources))).toEqual(expected);
  });

  it('never tell a secret', () => {
    const source = template(
      resource(
        'It',
        'EC2::Instance',
        'InstanceType: !Ref Size, Tags: [{ Key: Pass, Value: !Ref Size }]',
      ),
      'Parameters: { Size: { Type: String, NoEcho: true } }',
    );
    expect(JSON.stringify(footprintOf(source, { Size: 'hunter2' }))).not.toContain('hunter2');
    expect(faults(small, source, { Size: 'hunter2' })).toEqual(unknown);
  });
});

describe('tags', () => {
  it('are asked of all that takes them, in any of their forms, and come down from a parent stack', () => {
    const files = {
      'template.yaml': template(
        [
          resource('Queue', 'SQS::Queue', 'Tags: [{ Key: Cost, Value: !Ref Cost }]'),
          resource('Setting', 'SSM::Parameter', 'Tags: { Cost: dev-2 }'),
          resource('Policy', 'SQS::QueuePolicy'),
          resource(
            'Inner',
            'CloudFormation::Stack',
            'TemplateURL: inner.yaml, Tags: [{ Key: Cost, Value: dev-3 }]',
          ),
        ],
        'Parameters: { Cost: { Type: String } }',
      ),
      'inner.yaml': QUEUE,
    };
    expect(faults({ requiredTags: ['Cost=dev-*'] }, files, { Cost: 'dev-1' })).toEqual([]);
    expect(faults({ requiredTags: ['Cost=dev-*'] }, files, { Cost: 'prod' })).toEqual([
      'Queue is without Cost=dev-*.',
    ]);
    expect(faults({ requiredTags: ['Cost'] }, files, { Cost: ' ' })).toEqual([
      'Queue is without Cost.',
    ]);
    expect(faults({ requiredTags: ['cost'] }, files, { Cost: '1' })).toEqual([
      'Queue, Setting and Inner.Queue are without cost.',
    ]);
  });
});

describe('what cannot be evaluated', () => {
  const url = 'https://bucket.s3.amazonaws.com/inner.yaml';
  it.for([
    ['the transform Grow', `Transform: Grow\n${QUEUE}`, 'Grow'],
    [
      `the remote template of Inner (${url})`,
      template(
        resource('Inner', 'CloudFormation::Stack', `TemplateURL: '${url}?Signature=secret'`),
      ),
      'https://bucket.s3.amazonaws.com/*',
    ],
    [
      'what Set (AWS::CloudFormation::StackSet) deploys',
      template(resource('Set', 'CloudFormation::StackSet')),
      '*::StackSet',
    ],
  ])('does not pass unless trusted: %s', ([what, source, pattern]) => {
    expect(faults(small, source)).toEqual([`the portal cannot evaluate ${what}.`]);
    expect(faults({ ...small, trusted: [pattern] }, source)).toEqual([]);
    expect(faults({ longestLease: 7200 }, source)).toEqual([]);
  });

  it('includes, for a limit of cost, what has no price', () => {
    const unpriced = [{ name: 'AWS::EC2::Instance', description: 'Server' }];
    expect(faults({ maxHourlyCost: 9 }, QUEUE, {}, { unpriced })).toEqual([
      'the portal cannot price Server.',
    ]);
    expect(faults(small, QUEUE, {}, { unpriced })).toEqual([]);
  });
});

it('takes a lease without an end as the longest and dearest', () => {
  expect(
    faults({ longestLease: 86_400, maxLeaseCost: 10 }, QUEUE, {}, { seconds: null, hourly: 0.01 }),
  ).toEqual(['this one has no end.', 'this one has no end.']);
});

it('matches a pattern as the regular expression of it would', () => {
  const text = (unit) => fc.string({ unit: fc.constantFrom(...unit), maxLength: 7 });
  fc.assert(
    fc.property(text('abA*'), text('abB'), (pattern, word) => {
      expect(fits(pattern, word)).toBe(
        new RegExp(`^${pattern.replaceAll('*', '.*')}$`, 'i').test(word),
      );
    }),
    { seed: 8, numRuns: 2000 },
  );
});

it('reads a budget as people type it, unless a point may mark thousands', () => {
  const typed = ['1500', ' $1,500 ', '1 500', '1\u00a0500.00 USD', '１５００', '1500,00'];
  expect(typed.map(readSum)).toEqual(typed.map(() => 1500));
  for (const wrong of ['', '-1', '1.500', '€5']) expect(readSum(wrong)).toBeUndefined();
});

it('only warns of a quota that it cannot read, and not where that has plainly been raised', () => {
  const shortage = (count, quota) =>
    shortageOf(
      'vpcs',
      { ids: Array(count).fill('vpc'), quota },
      { wanted: 1, inFlight: 0, place: 'It' },
    );
  expect([shortage(4, 5), shortage(4, null), shortage(6, null), shortage(5, 6)]).toEqual(
    Array(4).fill(undefined),
  );
  expect([shortage(5, 5), shortage(5, null)]).toMatchObject([{ isSure: true }, { isSure: false }]);
});

describe('a pattern that would match nothing', () => {
  const KNOWN = ['AWS::IAM::Role', 'AWS::EC2::Instance'];
  it.each([
    [{ resourceTypes: ['!AWS::IAM'] }, 'write AWS::IAM::*'],
    [{ resourceTypes: ['aws::ec2::instanse'] }, 'Did you mean AWS::EC2::Instance?'],
    [{ instanceSizes: ['!t4g'] }, 'Write t4g.*'],
    [{ requiredTags: ['CostCenter: 12'] }, 'write CostCenter=12'],
  ])('is pointed out in %j', (limits, advice) => {
    expect(slipsIn(limits, KNOWN)).toMatchObject([{ message: expect.stringContaining(advice) }]);
  });

  it('is not one that is merely unknown', () => {
    const resourceTypes = [
      'aws::iam::role',
      'Custom::Thing',
      'AWS::Quantum::Computer',
      'AWS::New::*',
    ];
    expect(
      slipsIn({ resourceTypes, instanceSizes: ['*.metal'], requiredTags: ['team:name'] }, KNOWN),
    ).toEqual([]);
  });
});
