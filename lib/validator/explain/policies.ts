import type { TemplateFile } from '@/lib/domain/blueprint/files';
import type { Finding } from '@/lib/domain/finding';
import { closestName } from '@/lib/domain/spelling';
import { asMap, isMap } from '@/lib/domain/template/types';
import type { TemplatePath, TemplateValue } from '@/lib/domain/template/types';
import { possibleValues, walk } from '../tree';
import { findingOn, keyToken, misspelt, quote, scalarToken } from './tokens';

/** Other policies, such as those of data protection, have statements in other languages. */
const IAM_POLICY =
  /^(Policy|Policy(Document|Text)|AssumeRolePolicyDocument|RepositoryPolicyText|(Key|Resource|FileSystem|Access)Policy|AccessPolicies)$/;
const KEYS = {
  policy: ['Version', 'Id', 'Statement'],
  statement: [
    'Sid',
    'Effect',
    'Principal',
    'NotPrincipal',
    'Action',
    'NotAction',
    'Resource',
    'NotResource',
    'Condition',
  ],
  principal: ['AWS', 'Service', 'Federated', 'CanonicalUser'],
};
const EFFECTS = ['Allow', 'Deny'];
const BASE = { severity: 'error', code: 'policy_malformed' } as const;

/** The engine reads the statements of identity policies, but not those of buckets, queues or keys. */
export function malformedPolicies(file: TemplateFile): Finding[] {
  const findings: Finding[][] = [];
  for (const { type, body, declaredAt } of file.resources) {
    if (!/^AWS::(?!CloudFormation::)/.test(type)) continue;
    walk(body.Properties, [...declaredAt, 'Properties'], (policy, at) => {
      if (!isMap(policy) || !IAM_POLICY.test(String(at.at(-1)))) return;
      if (!closestName('Statement', Object.keys(policy))) return;
      const statements = possibleValues(policy.Statement, [...at, 'Statement']);
      findings.push(
        unknownKeys(file, 'policy', policy, at),
        statements.flatMap(([statement, here]) => faultsOfStatement(file, statement, here)),
      );
    });
  }
  return findings.flat();
}

function faultsOfStatement(file: TemplateFile, statement: TemplateValue, at: TemplatePath) {
  const { Effect, Principal } = asMap(statement);
  return [
    ...unknownKeys(file, 'statement', statement, at),
    ...unknownKeys(file, 'principal', Principal, [...at, 'Principal']),
    ...unknownEffect(file, Effect, [...at, 'Effect']),
  ];
}

function unknownKeys(
  file: TemplateFile,
  part: keyof typeof KEYS,
  value: TemplateValue | undefined,
  at: TemplatePath,
): Finding[] {
  const written = Object.keys(asMap(value));
  if (written.some((key) => key === 'Ref' || key.startsWith('Fn::'))) return [];
  const free = KEYS[part].filter((key) => !written.includes(key));
  return written
    .filter((key) => !KEYS[part].includes(key) && key !== '*')
    .map((key) => {
      const sentence = `An IAM ${part} has no key ${quote(key)}.`;
      const words = misspelt(sentence, closestName(key, free), `Remove ${quote(key)}`);
      return findingOn(file, [...at, key], keyToken(file, [...at, key]), { ...BASE, ...words });
    });
}

function unknownEffect(file: TemplateFile, effect: TemplateValue | undefined, at: TemplatePath) {
  // Braces belong to a dynamic reference or a loop.
  if (typeof effect !== 'string' || EFFECTS.includes(effect) || effect.includes('{')) return [];
  const sentence = `Effect cannot be ${quote(effect)}.`;
  const words = misspelt(sentence, closestName(effect, EFFECTS), 'Use Allow or Deny');
  return [findingOn(file, at, scalarToken(file, at), { ...BASE, ...words })];
}
