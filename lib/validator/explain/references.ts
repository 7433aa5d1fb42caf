import type { TemplateFile } from '@/lib/domain/blueprint/files';
import type { Finding } from '@/lib/domain/finding';
import { closestName, likeliestName, readAlike } from '@/lib/domain/spelling';
import { PSEUDO_PARAMETERS } from '@/lib/domain/template/place';
import { asMap, asText, type Span } from '@/lib/domain/template/types';
import type { Report } from '../engine/report';
import { loopVariablesIn } from '../loops';
import { valueAt } from '../tree';
import { ownerOf, type Subject } from './subject';
import { findingOn, misspelt, quote, useTokens } from './tokens';
import { generatedNamesOf } from './transforms';
import { writtenOf, type Use } from './uses';

const REFERENCE_RULES = /^(F1010|F1012|F1018|F1020|F6101|E1028|E3005|E6005|E8002|E8007)$/;
const UNKNOWN_NAME =
  /^(?:Ref|GetAtt|Condition|DependsOn target|Fn::If condition|Fn::Sub variable|.* (?:undefined condition|non-existent (?:mapping|resource)))? ?'(?:\$\{)?([^']*?)\}?'(?: does not (?:ref|exist)| references a resource| referenced by| is not one of|$)/;
const CODES = {
  Ref: 'F1020',
  'Fn::GetAtt': 'F1020',
  'Fn::Sub': 'F1018',
  'Fn::If': 'E1028',
  'Fn::FindInMap': 'F1012',
  Condition: 'E8002',
  DependsOn: 'E3005',
};
const NOUNS = {
  Resources: 'resource',
  Parameters: 'parameter',
  Conditions: 'condition',
  Mappings: 'mapping',
};
type Section = keyof typeof NOUNS;

/**
 * Names that the template does not declare. AWS's engine overlooks some, as in conditions, so its
 * word is needed only for a name that a transform might declare. Also gives the reports left over.
 */
export function unknownNames({ file, uses }: Subject, reports: Report[]) {
  const reported = new Set(reports.map(namedBy));
  const mayBeGenerated = generatedNamesOf(file);
  const keysOf = (use: Use) => [use.name, writtenOf(use)].map((n) => `${ownerOf(use.at)} ${n}`);
  const unknown = [...uses.values()]
    .flat()
    .filter((use) => !isDeclared(file, use))
    .filter((use) => !mayBeGenerated(use.name) || keysOf(use).some((key) => reported.has(key)));
  const explained = new Set(unknown.flatMap(keysOf));
  return {
    findings: unknown.flatMap((use) => describe(file, use)),
    rest: reports.filter((report) => !explained.has(namedBy(report))),
  };
}

function namedBy({ rule, message, at }: Report): string {
  return REFERENCE_RULES.test(rule) ? `${ownerOf(at)} ${UNKNOWN_NAME.exec(message)?.[1]}` : '';
}

function sectionsFor({ by, attribute, at }: Use): Section[] {
  if (by === 'Condition' || by === 'Fn::If') return ['Conditions'];
  if (by === 'Fn::FindInMap') return ['Mappings'];
  if (by === 'DependsOn' || by === 'Fn::GetAtt' || attribute) return ['Resources'];
  return at[0] === 'Conditions' || at[0] === 'Rules' ? ['Parameters'] : ['Parameters', 'Resources'];
}

function isDeclared({ root }: TemplateFile, use: Use): boolean {
  const sections = sectionsFor(use);
  if (sections.includes('Parameters') && PSEUDO_PARAMETERS.has(use.name)) return true;
  return sections.some((section) => Object.hasOwn(asMap(root[section]), use.name));
}

function describe(file: TemplateFile, use: Use): Finding[] {
  const { by, name, at, locals = [] } = use;
  const sections = sectionsFor(use);
  const names = [
    ...locals,
    ...loopVariablesIn(String(at[1])),
    ...sections.flatMap((section) =>
      Object.keys(asMap(file.root[section])).filter((each) => ownerOf(at) !== `${section}/${each}`),
    ),
    ...(sections.includes('Parameters') ? PSEUDO_PARAMETERS : []),
  ];
  const meant = closestName(name, names) ?? names.find((each) => readAlike(`AWS::${name}`, each));
  const finding = (token: Span | undefined, words: Omit<Finding, 'severity' | 'code'>) =>
    findingOn(file, at, token, { severity: 'error', code: CODES[by], ...words });

  if (by === 'Fn::Sub' && isForTheShell(use, asText(valueAt(file.root, at)) ?? '', meant)) {
    const typed = `\${${writtenOf(use)}}`;
    const escaped = `\${!${writtenOf(use)}}`;
    const message = `Fn::Sub finds no parameter or resource for ${typed}. To leave it to the shell, write ${escaped}.`;
    return useTokens(file, use).map((token) =>
      finding(token && { start: token.start - 2, end: token.end + 1 }, {
        message,
        suggestion: escaped,
        replacement: escaped,
      }),
    );
  }
  const words = misspelt(
    `There is no ${sections.map((section) => NOUNS[section]).join(' or ')} called ${quote(name)}.`,
    meant ?? (isAboutSyntax(name) ? undefined : likeliestName(name, names)),
    adviceFor(file, use, sections),
  );
  return useTokens(file, use).map((token) =>
    finding(token && { start: token.start, end: token.start + name.length }, words),
  );
}

/** Such a name holds a declared one, and is wrong in how it is used. */
function isAboutSyntax(name: string): boolean {
  return /[.$]/.test(name);
}

/** A script's own variable, even if its name is near one of the template's. */
function isForTheShell({ name, attribute }: Use, text: string, meant: string | undefined): boolean {
  if (name.startsWith('AWS::')) return false;
  if (!meant) return !attribute || !/^[A-Z][A-Za-z0-9]*$/.test(name);
  const isSetThere = text.includes(`${name}=`) || text.includes(`for ${name} in`);
  return isSetThere || (name === name.toUpperCase() && !readAlike(name, meant));
}

function adviceFor({ root }: TemplateFile, { by, name }: Use, sections: Section[]): string {
  const declares = (section: Section, key: string) => Object.hasOwn(asMap(root[section]), key);
  if (by === 'Ref' && declares('Resources', name.split('.')[0] ?? '') && name.includes('.'))
    return `Use !GetAtt ${name}`;
  if (by === 'Fn::GetAtt' && declares('Parameters', name)) return `Use !Ref ${name}`;
  if (by === 'Ref' && name.includes('${')) return 'Use !Sub in place of !Ref';
  return `Declare it under ${sections.join(' or ')}`;
}
