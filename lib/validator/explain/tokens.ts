import type { TemplateFile } from '@/lib/domain/blueprint/files';
import { findingAt, type Finding } from '@/lib/domain/finding';
import { markOf, positionAt } from '@/lib/domain/template/position';
import type { SourceDocument, Span, TemplatePath } from '@/lib/domain/template/types';
import { clip } from '@/lib/domain/words';
import type { Report } from '../engine/report';
import { writtenOf, type Use } from './uses';

/** A finding at a token. Where the token was not found, nothing can safely be replaced. */
export function findingOn(
  file: TemplateFile,
  at: TemplatePath,
  token: Span | undefined,
  finding: Finding,
): Finding {
  if (!token) return findingAt(file, at, { ...finding, replacement: undefined });
  const { line: endLine, column: endColumn } = positionAt(file, token.end);
  return findingAt(file, at, { ...finding, ...positionAt(file, token.start), endLine, endColumn });
}

export function baseOf({ severity, rule }: Report) {
  return { severity, code: rule };
}

/** The words of a finding about a name that may be a slip for another. */
export function misspelt(sentence: string, meant: string | undefined, otherwise?: string) {
  return meant
    ? { message: `${sentence} Did you mean ${meant}?`, suggestion: meant, replacement: meant }
    : { message: sentence, suggestion: otherwise };
}

/** An author's text, fit to stand in a sentence. */
export function quote(text: string): string {
  return /^[\w:.<>/-]{1,80}$/.test(text) ? text : `"${clip(text.replace(/\s+/g, ' '), 60)}"`;
}

/** A key, without its quotes. */
export function keyToken(document: SourceDocument, at: TemplatePath): Span | undefined {
  const key = markOf(document, at)?.key;
  if (key === undefined) return undefined;
  const name = String(at.at(-1));
  return occurrences(document, { start: key, end: key + name.length + 1 }, name)[0];
}

/** A scalar that stands on one line, without its quotes. */
export function scalarToken(document: SourceDocument, at: TemplatePath): Span | undefined {
  const mark = markOf(document, at);
  if (!mark?.spelling || mark.spelling.includes('\n')) return undefined;
  return occurrences(document, mark, mark.spelling)[0];
}

/** Each place where a use is written, as one text of `Fn::Sub` can have it several times. */
export function useTokens(document: SourceDocument, use: Use): (Span | undefined)[] {
  const mark = markOf(document, use.at);
  if (!mark || use.by !== 'Fn::Sub') return [scalarToken(document, use.at)];
  const tokens = occurrences(document, mark, `\${${writtenOf(use)}}`);
  if (tokens.length === 0) return [undefined];
  return tokens.map(({ start, end }) => ({ start: start + 2, end: end - 1 }));
}

function occurrences({ text }: SourceDocument, within: Span, token: string): Span[] {
  const source = text.slice(within.start, within.end);
  const spans: Span[] = [];
  for (let at = source.indexOf(token); token && at >= 0; at = source.indexOf(token, at + 1)) {
    spans.push({ start: within.start + at, end: within.start + at + token.length });
  }
  return spans;
}
