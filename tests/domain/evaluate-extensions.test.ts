import { describe, expect, it } from 'vitest';
import { knownValues } from '@/lib/domain/template/active-resources';
import { createEvaluator } from '@/lib/domain/template/evaluate';
import { expandLanguageExtensions } from '@/lib/domain/template/language-extensions';
import { parseTemplate } from '@/lib/domain/template/parse';
import { activeResources } from './active-resources';

const place = { region: 'eu-west-1', accountId: '111122223333', stackName: 'demo' };
const HEAD = `
Transform: AWS::LanguageExtensions
Parameters:
  Names: { Type: CommaDelimitedList, Default: 'a, b' }
  Stage: { Type: String, Default: dev }
  Policy: { Type: String, Default: Retain }
  Secret: { Type: String, Default: hunter2, NoEcho: true }
  Unknown: { Type: CommaDelimitedList }
Mappings: { Stages: { dev: { Names: [x, z], Size: 1 } } }
`;
const loop = (collection, body = "{ 'T${Id}': { Type: Topic } }") =>
  `Resources: { 'Fn::ForEach::Loop': [Id, ${collection}, ${body}] }`;

function expand(yaml) {
  const template = parseTemplate(HEAD + yaml);
  return expandLanguageExtensions(template, { place, parameters: knownValues(template, {}) });
}

const idsOf = (yaml) => expand(yaml).resources.map(({ logicalId }) => logicalId);
const inLoop = (expression, item = 'a') =>
  expand(loop(`['${item}']`, `{ 'T&{Id}': { Type: Topic, Properties: { P: ${expression} } } }`));

describe('Fn::ForEach', () => {
  it('leaves alone a template that does not declare the transform', () => {
    const template = parseTemplate(loop('[a]'));
    expect(expandLanguageExtensions(template, { place, parameters: new Map() })).toBe(template);
  });

  it.each([
    ['[a, 2, !Ref Stage]', ['Ta', 'T2', 'Tdev']],
    ['!Ref Names', ['Ta', 'Tb']],
    ['!FindInMap [Stages, !Ref Stage, Names]', ['Tx', 'Tz']],
    ['!FindInMap [Stages, prod, Names, DefaultValue: [d]]', ['Td']],
    ["!Split ['-', p-q]", ['Tp', 'Tq']],
    ['[]', []],
    ['!Ref Unknown', []],
  ])('goes over %s', (collection, ids) => {
    expect(idsOf(loop(collection))).toEqual(ids);
  });

  it('nests, and says where each resource was written', () => {
    const inner = `{ 'Fn::ForEach::Inner': [Net, [!Ref Id, 10.0/8], { 'T\${Id}&{Net}': { Type: T } }] }`;
    const { resources } = expand(loop('!Ref Names', inner));
    expect(resources.map(({ logicalId }) => logicalId)).toEqual(['Taa', 'Ta1008', 'Tbb', 'Tb1008']);
    expect(resources[3].declaredAt.join(' ')).toBe(
      'Resources Fn::ForEach::Loop 2 Fn::ForEach::Inner 2 T${Id}&{Net}',
    );
  });

  it.each([
    ['!Ref Id', 'a'],
    ["!Sub 'x-${Id}-${!Id}'", 'x-a-${Id}'],
    ["!Sub '${Id}-${Other.Arn}'", { 'Fn::Sub': ['${Id}-${Other.Arn}', { Id: 'a' }] }],
    ["!Sub ['${Id}', { Id: own }]", { 'Fn::Sub': ['${Id}', { Id: 'own' }] }],
    ["'${Id}'", '${Id}'],
    ["{ Ref: !Sub 'Queue${Id}${Stage}' }", { Ref: 'Queueadev' }],
    ["!GetAtt [!Sub 'Queue${Id}', !Ref Stage]", { 'Fn::GetAtt': ['Queuea', 'dev'] }],
    ["!If [!Sub 'Is${Stage}', 1, 2]", { 'Fn::If': ['Isdev', 1, 2] }],
    ["{ Z: 0, 'Fn::ForEach::In': [K, [b, c], { '${K}': !Ref Id }] }", { Z: 0, b: 'a', c: 'a' }],
    ['{ Fn::Length: !Ref Names }', 2],
    ['{ Fn::Length: !Ref Unknown }', { 'Fn::Length': { Ref: 'Unknown' } }],
    ['!FindInMap [Stages, dev, Size, DefaultValue: 9]', '1'],
    ['!FindInMap [Stages, !Ref Id, Size, DefaultValue: 9]', '9'],
    [
      '{ Fn::ToJsonString: { a: [1, true, !Ref Id], b: !Ref AWS::NoValue, c: { Fn::Length: [0] } } }',
      '{"a":[1,true,"a"],"c":1}',
    ],
    ['{ Fn::ToJsonString: [!Ref Secret] }', { 'Fn::ToJsonString': [{ Ref: 'Secret' }] }],
  ])('rewrites %s', (expression, rewritten) => {
    expect(inLoop(expression).resources[0].properties.P).toEqual(rewritten);
  });

  it('keeps as text an item that looks like a variable', () => {
    const template = inLoop("!Sub '${Id} ${AWS::Region}'", '${Secret}');
    const { evaluate } = createEvaluator(template, { place, parameters: new Map() });
    expect(evaluate(template.resources[0].properties.P)).toBe('${Secret} eu-west-1');
  });

  it('makes conditions and outputs, and works out policies and names', () => {
    const yaml = `
Conditions:
  Fn::ForEach::Conditions: [Id, !Ref Names, { 'Is\${Id}': !Equals [!Ref Id, b] }]
  Same: !Not [{ Condition: { Fn::Join: ['', [Is, a]] } }]
Resources:
  Fn::ForEach::Topics:
    - Id
    - !If [Same, !Ref Names, []]
    - T\${Id}:
        Type: Topic
        Condition: !Sub Is\${Id}
        DependsOn: [!Sub 'Q\${Stage}']
        DeletionPolicy: !Ref Policy
        UpdateReplacePolicy: !If [Isa, Retain, Delete]
Outputs:
  Fn::ForEach::Outputs: [Id, !Ref Names, { 'Out\${Id}': { Value: { Ref: !Sub 'T\${Id}' } } }]`;
    const { root } = expand(yaml);
    expect(root.Resources.Ta).toEqual({
      Type: 'Topic',
      Condition: 'Isa',
      DependsOn: ['Qdev'],
      DeletionPolicy: 'Retain',
      UpdateReplacePolicy: 'Delete',
    });
    expect(root.Outputs).toEqual({
      Outa: { Value: { Ref: 'Ta' } },
      Outb: { Value: { Ref: 'Tb' } },
    });
    expect(activeResources(parseTemplate(HEAD + yaml), {}, place)).toMatchObject([
      { logicalId: 'Tb' },
    ]);
  });

  const numbers = (count) => JSON.stringify([...Array(count).keys()]);
  const nest = (depth) =>
    depth ? `{ 'Fn::ForEach::L${depth}': [I${depth}, ${numbers(10)}, ${nest(depth - 1)}] }` : '{}';

  it.each([
    ['more than once', loop('[a, a]')],
    ['"Ta-b", which may hold only letters and digits', loop('[a-b]')],
    ['must be a list of strings', loop('!Ref Stage')],
    ['must be a list of strings', loop('[[a]]')],
    ['Unable to get mapping', loop('!FindInMap [No, Such, Key]')],
    ['an identifier, a collection and a map', loop('[a]', 'text')],
    ['Resources past the 500 entries', loop(numbers(501))],
    ['expands to more than', `Resources: ${nest(12)}`],
  ])('refuses, with the place: %s', (message, yaml) => {
    expect(() => expand(yaml)).toThrow(
      expect.objectContaining({
        message: expect.stringContaining(message),
        path: expect.arrayContaining(['Resources']),
      }),
    );
  });

  it('makes as many resources as CloudFormation allows', () => {
    expect(idsOf(loop(numbers(500)))).toHaveLength(500);
  });
});

it.each([
  [{ 'Fn::Length': [1] }, 'unsupported function'],
  [{ 'Fn::FindInMap': ['A', 'B', 'C', { DefaultValue: 1 }] }, 'with 3 elements'],
  [{ Ref: { 'Fn::Sub': 'A' } }, 'single String value'],
])('without the transform, %j is a fault', (expression, message) => {
  const template = parseTemplate('Resources: { Topic: { Type: Topic } }');
  const { evaluate } = createEvaluator(template, { place, parameters: new Map() });
  expect(() => evaluate(expression)).toThrow(message);
});
