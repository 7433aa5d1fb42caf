import stringWidth from 'fast-string-width';
import type { Finding } from '@/lib/domain/finding';
import { counted } from '@/lib/domain/words';
import { color } from '../output/print';
import { harmless, oneLine } from '../output/text';
import type { SourceLine } from './source-lines';

const SEVERITIES = {
  error: { noun: 'error', paint: color.red },
  warning: { noun: 'warning', paint: color.yellow },
  info: { noun: 'note', paint: color.cyan },
};

/** The first line has the form of a compiler's, which editors and CI systems turn into a link. */
export function findingReport(finding: Finding, source: SourceLine | undefined): string[] {
  const { severity, code, message, file, line, column, ...advice } = harmless(finding);
  const { noun, paint } = SEVERITIES[severity];
  const place = oneLine([file, line, column].filter(Boolean).join(':'));
  return [
    `${color.bold(place)}: ${paint(noun)}: ${oneLine(message)} ${color.dim(`[${code}]`)}`,
    ...(source ? excerpt(String(line), harmless(source), paint) : []),
    ...adviceLines(advice),
  ];
}

function excerpt(number: string, source: SourceLine, paint: (text: string) => string): string[] {
  const { before, token, after } = source;
  const gutter = (label: string) => color.dim(`  ${label.padStart(number.length)} |`);
  const underline = ' '.repeat(stringWidth(before)) + paint('^'.repeat(stringWidth(token) || 1));
  return [
    `${gutter(number)} ${before}${token}${after}`,
    ...(before || token ? [`${gutter('')} ${underline}`] : []),
  ];
}

function adviceLines({ waived, suggestion, replacement }: Partial<Finding>): string[] {
  if (waived) return [`  Waived: ${oneLine(waived)}`];
  if (!suggestion) return [];
  const fix = suggestion === replacement ? `Write ${suggestion}` : suggestion;
  return [`  ${color.green('Fix:')} ${oneLine(fix)}`];
}

export function summaryOf(findings: Finding[], blueprints: number): string {
  const counts = Object.entries(SEVERITIES).flatMap(([severity, { noun }]) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? counted(count, noun) : [];
  });
  const scope = blueprints > 1 ? ` in ${counted(blueprints, 'blueprint')}` : '';
  return `${counts.join(', ') || 'No findings'}${scope}.`;
}
