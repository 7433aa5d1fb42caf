import type { Finding } from '@/lib/domain/finding';
import type { Masker } from '@/lib/domain/secrets';
import { clip } from '@/lib/domain/words';

const MAX_FINDINGS = 200;
const MAX_MESSAGE_LENGTH = 400;
const RANK = { error: 0, warning: 1, info: 2 };

/** Each finding once, the gravest first and then as they stand in `files`, with no secret. */
export function tidy(findings: Finding[], files: string[], mask: Masker): Finding[] {
  const distinct = new Map(findings.map((finding) => [identityOf(finding), finding]));
  const sorted = [...distinct.values()].sort(
    (a, b) =>
      RANK[a.severity] - RANK[b.severity] ||
      files.indexOf(a.file ?? '') - files.indexOf(b.file ?? '') ||
      (a.line ?? 0) - (b.line ?? 0) ||
      (a.column ?? 0) - (b.column ?? 0),
  );
  const shown = sorted.slice(0, MAX_FINDINGS).map((finding) => presentable(finding, mask));
  if (sorted.length === shown.length) return shown;
  const message = `${sorted.length - shown.length} more findings are left out. Mend these first.`;
  return [...shown, { severity: 'info', code: 'findings_omitted', message }];
}

function identityOf({ severity, code, file, line, column, input, message }: Finding): string {
  return [severity, code, file, line, column, input, message].join('\n');
}

function presentable(finding: Finding, mask: Masker): Finding {
  const { message, suggestion, replacement, path } = finding;
  const shown = (text: string) => storable(clip(mask(text), MAX_MESSAGE_LENGTH));
  return {
    ...finding,
    message: shown(message),
    suggestion: suggestion && shown(suggestion),
    replacement: replacement && (mask(replacement) === replacement ? replacement : undefined),
    path: path && storable(path),
  };
}

/** Findings quote the template, whose escapes can make characters that Postgres refuses. */
function storable(text: string): string {
  return text.toWellFormed().replaceAll('\0', '\uFFFD');
}
