import type { Finding } from '@/lib/domain/finding';
import { entryOf } from '@/lib/domain/template/types';
import { clip } from '@/lib/domain/words';
import type { Report } from '../engine/report';
import { isProperty } from './keys';
import type { Subject } from './subject';
import { findingOn, keyToken, scalarToken } from './tokens';

const MAX_LENGTH = 220;
const MAX_FIX_LENGTH = 100;
const KINDS: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  integer: 'a whole number',
  number: 'a number',
  object: 'a map',
  string: 'text',
};

/** Where AWS's own words would not do. */
const WORDS: Record<string, Partial<Finding>> = {
  E3038: { suggestion: 'Add "Transform: AWS::Serverless-2016-10-31"' },
  F0002: { suggestion: '2010-09-09', replacement: '2010-09-09' },
  F3037: { suggestion: 'Remove the repeated item' },
  W2001: { suggestion: 'Use it or remove it' },
  W2501: { suggestion: 'Keep the password in a parameter with "NoEcho: true"' },
  W2509: { suggestion: 'Add "NoEcho: true"' },
  W7001: { severity: 'info', suggestion: 'Use it or remove it' },
  W8001: { severity: 'info', suggestion: 'Use it or remove it' },
  W9010: {
    message: 'This AMI id works in only one region, and grows stale.',
    suggestion: 'Use a parameter of type AWS::SSM::Parameter::Value<AWS::EC2::Image::Id>',
  },
  W9013: {
    message: 'This ARN has a fixed account number.',
    suggestion: 'Use ${AWS::AccountId} in a !Sub',
  },
  W9052: {
    message:
      "AWS's analysis is incomplete: the conditions combine in too many ways, so some went unchecked.",
  },
};

/** Any diagnostic for which there is nothing better: AWS's message, cut down. */
export function inPlainWords({ file }: Subject, report: Report): Finding {
  const { rule, severity, at, fix } = report;
  const property = at[0] === 'Resources' ? at.slice(3).findLast(isProperty) : undefined;
  const sentence = shortened(report.message);
  const needsSubject = property && !sentence.includes(property);
  return findingOn(file, at, scalarToken(file, at) ?? keyToken(file, at), {
    severity,
    code: rule,
    message: needsSubject ? `${property}: ${sentence}` : sentence,
    suggestion: fix && clip(fix, MAX_FIX_LENGTH),
    ...entryOf(WORDS, rule),
  });
}

export function listed(names: string[], most = 6): string {
  const more = names.length - most;
  return names.slice(0, most).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function shortened(message: string): string {
  const kind = /is not of type '(\w+)'$/.exec(message)?.[1];
  if (kind && entryOf(KINDS, kind)) return `This must be ${KINDS[kind]}.`;
  if (/^\[.*\] is not one of /s.test(message)) return 'This must be one value, not a list.';
  const plain = clip(message, 20_000)
    .replace(/\s+/g, ' ')
    .replace(/\{'Ref': '([^']*)'\}/g, '!Ref $1')
    .replace(/\{'Fn::GetAtt': \['([^']*)', '([^']*)'\]\}/g, '!GetAtt $1.$2')
    .replace(/\['([^[\]]*)'\]/g, (_list, names: string) => listed(names.split("', '")))
    .replace(/'([^']*)'/g, (_quoted, text: string) => `'${clip(text, 70)}'`)
    .replace(/^Value is not valid under .*?Branch failures: .*?: /, 'No allowed form fits: ')
    .replace(/; branch \d+:/g, ';')
    .replace(
      /does not match (?:destination )?format (?:of )?'AWS::\w+::(\w+)\.(\w+)'/g,
      'is not a valid $1 $2',
    )
    .replace(/ when resolved at \S+| at Properties\.\S+/, '')
    .replace(' (from extension)', '');
  return clip(plain, MAX_LENGTH).replace(/(?<![.?…])$/, '.');
}
