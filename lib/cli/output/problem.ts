import type { Command } from 'commander';
import type { Problem } from '@/lib/contracts/problem';
import type { Finding } from '@/lib/domain/finding';
import { inCommandTerms } from './field-names';
import { oneLine } from './text';

/** Given the command that was typed, a field at fault is called by its flag. */
export function describeProblem(problem: Problem, typed?: Command): string[] {
  const { detail, findings = [], command } = problem;
  const repeatsFinding = findings.some(({ message }) => detail.includes(message));
  return [
    ...(repeatsFinding ? [] : [detail]),
    ...new Set(findings.map((finding) => describeFinding(finding, typed))),
    ...(command ? [mendingLine(command)] : []),
  ];
}

export function describeFinding(finding: Finding, typed?: Command): string {
  const { severity, file, line, column, input, suggestion } = finding;
  const text = typed && !file && !input ? inCommandTerms(finding, typed) : finding.message;
  const message = oneLine(severity === 'error' ? text : `${severity}: ${text}`);
  if (file) {
    const place = line ? `${file}:${line}:${column ?? 1}` : `${file}:`;
    const fix = suggestion && !message.includes(suggestion) ? ` Fix: ${oneLine(suggestion)}` : '';
    const about = input && !message.includes(input) ? `${input}: ` : '';
    return `${place} ${about}${message}${fix}`;
  }
  return input && !message.startsWith(input) ? `${input}: ${message}` : message;
}

export function mendingLine(command: string): string {
  return `Run this on the portal's machine: ${command}`;
}

export function findingLines(findings: Finding[]): string[] {
  return findings.map((finding) => describeFinding(finding));
}
