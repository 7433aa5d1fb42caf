import { describe, expect, it } from 'vitest';
import { dependenciesOf } from '@/lib/domain/template/dependencies';
import { createEvaluator } from '@/lib/domain/template/evaluate';
import { UndecidedError } from '@/lib/domain/template/evaluation';
import { parseTemplate } from '@/lib/domain/template/parse';
import { activeResources } from './active-resources';

const place = { region: 'eu-west-1', accountId: '111122223333', stackName: 'demo' };
const TOPIC = { Type: 'AWS::SNS::Topic' };
const templateOf = (sections) =>
  parseTemplate(JSON.stringify({ Resources: { Topic: TOPIC }, ...sections }));

const cloud = {
  stackId: 'stack-id',
  notificationArns: [],
  ref: (id) => `id of ${id}`,
  attribute: (id, name) => `${name} of ${id}`,
  importValue: (name) => `export ${name}`,
  availabilityZones: (region) => [`${region}a`, `${region}b`],
};

function evaluate(yaml, scope = {}) {
  const template = parseTemplate(`
Mappings: { Sizes: { eu-west-1: { Small: 1, All: [1, 2] } } }
Conditions: { Always: !Equals [true, 'true'], Never: !Not [!Condition Always] }
Resources: { Topic: { Type: AWS::SNS::Topic } }
Metadata: ${yaml}`);
  const parameters = new Map(Object.entries({ Name: 'web', Zones: ['a', 'b'] }));
  const evaluator = createEvaluator(template, { place, parameters, cloud, ...scope });
  return evaluator.evaluate(template.root.Metadata);
}

describe('intrinsic functions', () => {
  it.each([
    ['!Ref Name', 'web'],
    ['!Ref Zones', ['a', 'b']],
    ['!Ref Topic', 'id of Topic'],
    ['!Ref AWS::StackId', 'stack-id'],
    ['!GetAtt Db.Endpoint.Port', 'Endpoint.Port of Db'],
    ['!GetAtt [Db, !Ref Name]', 'web of Db'],
    ['!Sub "${AWS::Partition}:${AWS::AccountId}:${Topic.Arn}"', 'aws:111122223333:Arn of Topic'],
    ['!Sub "${!Name} $Name ${Name} ${"', '${Name} $Name web ${'],
    ['!Sub ["${Name}", { Name: "${Topic}" }]', '${Topic}'],
    ['!Join ["-", [a, !Ref AWS::NoValue, 3]]', 'a-3'],
    ['!Split [",", "a,,b"]', ['a', '', 'b']],
    ['!Select [1, [!Ref AWS::NoValue, b]]', 'b'],
    ['!Select ["1", !GetAZs ""]', 'eu-west-1b'],
    ['!If [Never, !FindInMap [No, Such, Key], fine]', 'fine'],
    ['{ A: !If [Always, !Ref AWS::NoValue, 1], B: true }', { B: 'true' }],
    ['{ Condition: Always }', { Condition: 'Always' }],
    ['!FindInMap [Sizes, !Ref AWS::Region, All]', ['1', '2']],
    ['!Base64 héllo', 'aMOpbGxv'],
    ['!Cidr [192.168.0.0/24, 2, 5]', ['192.168.0.0/27', '192.168.0.32/27']],
    ['!Cidr ["2001:db8:0:100::/56", 2, 64]', ['2001:db8:0:100::/64', '2001:db8:0:101::/64']],
    ['!ImportValue shared', 'export shared'],
  ])('%s', (expression, value) => {
    expect(evaluate(expression)).toEqual(value);
  });

  it.each([
    ['!FindInMap [Sizes, eu-west-1, constructor]', 'mapping for Sizes::eu-west-1::constructor'],
    ['!Select [2, [a, b]]', 'cannot select nonexistent value at index 2'],
    ['!Join [",", text]', 'every Fn::Join object requires two parameters'],
    ['!Sub "${Zones}"', 'variable Zones in Fn::Sub expression does not resolve to a string'],
    ['!Cidr [10.0.0.0/24, 3, 7]', 'cannot fit 3 blocks'],
    ['!If [Missing, a, b]', 'unresolved condition dependency Missing'],
    ['!GetAtt Topic', 'two non-empty parameters'],
    ['!Reverse abc', 'unsupported function: Fn::Reverse'],
  ])('refuses %s', (expression, message) => {
    expect(() => evaluate(expression)).toThrow(message);
  });

  it('follows the partition of the region', () => {
    const china = { place: { ...place, region: 'cn-north-1' } };
    expect(evaluate('!Sub "${AWS::Partition} ${AWS::URLSuffix}"', china)).toBe(
      'aws-cn amazonaws.com.cn',
    );
  });

  it('leaves a resource undecided where there is no cloud', () => {
    expect(() => evaluate('!Ref Topic', { cloud: undefined })).toThrow(UndecidedError);
  });
});

describe('limits', () => {
  const evaluatorOf = (sections = {}) =>
    createEvaluator(templateOf(sections), { place, parameters: new Map() });
  const nest = (levels, wrap) => Array.from({ length: levels }).reduce(wrap, 'seed');
  const chain = (length, link) => ({
    C0: { 'Fn::Equals': ['a', 'a'] },
    ...Object.fromEntries(
      Array.from({ length }, (_, i) => [`C${i + 1}`, link({ Condition: `C${i}` })]),
    ),
  });

  it.each([
    ['Sub', (inner) => ({ 'Fn::Sub': ['${x}'.repeat(10), { x: inner }] })],
    ['Join', (inner) => ({ 'Fn::Join': [inner, Array(10).fill('')] })],
    ['Base64', (inner) => ({ 'Fn::Base64': { 'Fn::Base64': inner } })],
  ])('stops %s from growing without bound', (_name, wrap) => {
    expect(() => evaluatorOf().evaluate(nest(40, wrap))).toThrow('too much text');
  });

  it('works each condition out once', () => {
    const Conditions = chain(100, (previous) => ({ 'Fn::And': [previous, previous] }));
    expect(evaluatorOf({ Conditions }).holds('C100')).toBe(true);
  });

  it('refuses a chain that would exhaust the stack', () => {
    const Conditions = chain(10_000, (previous) => previous);
    expect(() => evaluatorOf({ Conditions }).holds('C10000')).toThrow('nested too deeply');
  });

  it('names a condition that leads back to itself', () => {
    const Conditions = { A: { Condition: 'B' }, B: { 'Fn::Not': [{ Condition: 'A' }] } };
    expect(() => evaluatorOf({ Conditions }).holds('A')).toThrow('Circular dependency');
  });
});

describe('dependencies', () => {
  const using = (Value, rest = {}) => ({ ...TOPIC, Properties: { Value }, ...rest });

  it('come from Ref, GetAtt, Sub and DependsOn, in the branches taken', () => {
    const template = templateOf({
      Parameters: { Name: { Type: 'String' } },
      Resources: {
        ...Object.fromEntries([...'ABCDEF'].map((id) => [id, TOPIC])),
        User: using(
          [
            { 'Fn::If': ['Any', { Ref: 'A' }, { Ref: 'E' }] },
            { 'Fn::GetAtt': 'B.Arn' },
            { 'Fn::Sub': ['${C.Arn} ${Name} ${AWS::Region} ${F} ${!E}', { F: 'local' }] },
          ],
          { DependsOn: 'D' },
        ),
      },
    });
    const needs = (conditions) =>
      dependenciesOf(template, template.resources, conditions).get('User');
    expect(needs({ holds: () => true })).toEqual(['A', 'B', 'C', 'D']);
    expect(needs(undefined)).toEqual(['A', 'E', 'B', 'C', 'D']);
  });

  it('name the resources of a cycle, and only those', () => {
    const template = templateOf({
      Resources: { A: using({ Ref: 'B' }), B: using({ Ref: 'C' }), C: using({ Ref: 'B' }) },
    });
    expect(() => dependenciesOf(template, template.resources)).toThrow(
      'Circular dependency between resources: [B, C]',
    );
  });
});

describe('activeResources', () => {
  const isProd = { 'Fn::Equals': [{ Ref: 'Stage' }, 'prod'] };
  const stored = { 'Fn::Equals': [{ Ref: 'Stored' }, 'x'] };

  function isActive(condition, given = {}, Parameters = {}) {
    const template = templateOf({
      Parameters: {
        Stage: { Type: 'String', Default: 'dev' },
        Stored: { Type: 'AWS::SSM::Parameter::Value<String>', Default: '/key' },
        Required: { Type: 'String' },
        ...Parameters,
      },
      Conditions: { Wanted: condition },
      Resources: { Plain: TOPIC, Optional: { ...TOPIC, Condition: 'Wanted' } },
    });
    return activeResources(template, given, place).some(
      ({ logicalId }) => logicalId === 'Optional',
    );
  }

  it('applies defaults, inputs and the place', () => {
    expect(isActive(isProd)).toBe(false);
    expect(isActive(isProd, { Stage: 'prod' })).toBe(true);
    expect(isActive({ 'Fn::Equals': [{ Ref: 'AWS::Region' }, 'us-east-1'] })).toBe(false);
  });

  it.each([
    ['a value in Parameter Store', stored],
    ['the opposite of one', { 'Fn::Not': [stored] }],
    ['a missing input', { 'Fn::Equals': [{ Ref: 'Required' }, 'x'] }],
    ['a transform', { 'Fn::Transform': { Name: 'Macro' } }],
    ['a cycle', { Condition: 'Wanted' }],
    ['nonsense', { 'Fn::Equals': 3 }],
  ])('counts %s as true', (_name, condition) => {
    expect(isActive(condition)).toBe(true);
  });

  it('decides what an undecided operand cannot change', () => {
    expect(isActive({ 'Fn::And': [stored, isProd] })).toBe(false);
  });

  it('survives a broken parameter', () => {
    expect(isActive(isProd, {}, { Typeless: {} })).toBe(true);
  });
});
