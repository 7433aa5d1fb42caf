import { withoutByteOrderMark } from '@/lib/domain/template/parse';
import type { Token } from './references';

/**
 * How the shell reads a place in a script. `text` is a here-document that it leaves as it is, and
 * `stuck` is right after a `$` or a backslash, which would take the variable's own `$`.
 */
export type Quoting =
  'bare' | 'double' | 'single' | 'escaped' | 'arithmetic' | 'text' | 'comment' | 'stuck';

const SHELL_SHEBANG = /^#![ \t]*\S*\/(env[ \t]+(-S[ \t]+)?)?(ba|da|a|k|z)?sh\b/;
const HERE_DOCUMENT = /<<(-?)[ \t]*(\\?)(['"]?)([^\s'"<>;&|()]+)\3/y;

export function isShellScript(text: string): boolean {
  return SHELL_SHEBANG.test(withoutByteOrderMark(text));
}

/** As Linux needs it, however it was saved. */
export function asUnixText(text: string): string {
  return withoutByteOrderMark(text).replace(/\r\n?/g, '\n');
}

/** One word of data. Braces are parted too, or CloudFormation would resolve `{{resolve:...}}` in it. */
export function shellWord(text: string): string {
  return `'${insideSingleQuotes(text)}'`;
}

/** For a command that is printed to be copied. */
export function shellWordIfNeeded(word: string): string {
  return /^[\w+=,.@:/-]+$/.test(word) ? word : shellWord(word);
}

export const QUOTE_IN_QUOTES = "'\\''";

export function insideSingleQuotes(text: string): string {
  return text.replaceAll("'", () => QUOTE_IN_QUOTES).replace(/\{(?=\{)/g, "{''");
}

/** Puts an expansion such as `${name}` where it stays one word, whatever the quotes around it. */
export function inPlace(expansion: string, quoting: Quoting): string {
  if (quoting === 'single') return `'"${expansion}"'`;
  if (quoting === 'escaped') return `'"${expansion}"$'`;
  return quoting === 'bare' ? `"${expansion}"` : expansion;
}

const COMPARISON = String.raw`-(eq|ne|lt|le|gt|ge)`;
const WORD_SO_FAR = String.raw`(\{\{[^{}]*\}\}|[^\s{])*`;
/** What stands before a place where bash calculates without `(( ))`. */
const BEFORE_SUMS = new RegExp(
  [
    String.raw`\[\[\s((?!\]\]).)*\s(${COMPARISON}|-v)\s+${WORD_SO_FAR}$`,
    String.raw`(^|[\s;&|(])(let|(declare|local|typeset)\s+-\w*i\w*)\s[^;&|]*$`,
    String.raw`(\$\{[#!]?\w+|\$)\[[^\]]*$`,
    String.raw`\$\{[\w@*]+(\[[^\]]*\])?:(?![-=+?])(\{\{[^{}]*\}\}|[^{}])*$`,
  ].join('|'),
);
const IN_TEST = /\[\[\s((?!\]\]).)*$/;
const BEFORE_COMPARISON = new RegExp(String.raw`^${WORD_SO_FAR}\s+${COMPARISON}\s`);
const NEARBY = 200;

/** Whether bash takes the token for a sum, in which it would run what a text holds. */
export function isCalculated(script: string, { start, end }: Token): boolean {
  const before = script.slice(Math.max(0, start - NEARBY), start).replace(/^[^]*\n/, '');
  const after = script.slice(end, end + NEARBY);
  return (
    BEFORE_SUMS.test(before) ||
    (IN_TEST.test(before) && BEFORE_COMPARISON.test(after)) ||
    (/(^|[\s;])\w+\[[^\]]*$/.test(before) && /^[^\]\n]*\]\+?=/.test(after))
  );
}

interface Frame {
  quoting: Quoting;
  /** What ends it. For a here-document that is a whole line. */
  closer: string;
  document?: { stripsTabs: boolean };
}

/**
 * The quoting at each token. It follows quotes, substitutions and here-documents, but is no full
 * parser: where it errs, a value is split into words, and is still never run.
 */
export function quotingsAt(script: string, tokens: Token[]): Map<Token, Quoting> {
  const byStart = new Map(tokens.map((token) => [token.start, token]));
  const quotings = new Map<Token, Quoting>();
  const outermost: Frame = { quoting: 'bare', closer: '\0' };
  const frames: Frame[] = [];
  const documents: Frame[] = [];

  for (let at = 0; at < script.length;) {
    const frame = frames.at(-1) ?? outermost;
    const token = byStart.get(at);
    const opened = token ? undefined : openedAt(script, at, frame);
    const closing = closerLength(script, at, frame);
    const expands = !['single', 'text', 'comment'].includes(frame.quoting);
    const stuck = expands && /[\\$]/.test(script[at] ?? '') && byStart.get(at + 1);
    if (token) {
      quotings.set(token, frame.quoting);
      at = token.end;
    } else if (closing !== undefined) {
      frames.pop();
      at += closing;
    } else if (stuck) {
      quotings.set(stuck, 'stuck');
      at = stuck.end;
    } else if (script[at] === '\\' && expands) {
      at += 2;
    } else if (opened) {
      (opened.frame.document ? documents : frames).push(opened.frame);
      at += opened.length;
    } else {
      if (script[at] === '\n' && frame.quoting === 'bare')
        frames.push(...documents.splice(0).reverse());
      at += frame.quoting === 'bare' && script.startsWith('<<<', at) ? 3 : 1;
    }
  }
  return quotings;
}

function closerLength(script: string, at: number, { closer, document, quoting }: Frame) {
  // A comment leaves its line break, at which here-documents may start.
  if (quoting === 'comment') return script[at] === '\n' ? 0 : undefined;
  if (!document) return script.startsWith(closer, at) ? closer.length : undefined;
  if (script[at - 1] !== '\n') return undefined;
  const end = script.indexOf('\n', at);
  const line = script.slice(at, end < 0 ? undefined : end);
  return (document.stripsTabs ? line.replace(/^\t+/, '') : line) === closer
    ? line.length + 1
    : undefined;
}

function openedAt(
  script: string,
  at: number,
  { quoting }: Frame,
): { frame: Frame; length: number } | undefined {
  const opens = (opener: string, inner: Quoting, closer: string) =>
    script.startsWith(opener, at)
      ? { frame: { quoting: inner, closer }, length: opener.length }
      : undefined;
  if (quoting !== 'bare' && quoting !== 'double' && quoting !== 'arithmetic') return undefined;
  const substitution =
    opens('$((', 'arithmetic', '))') ?? opens('$(', 'bare', ')') ?? opens('`', 'bare', '`');
  if (substitution || quoting === 'double') return substitution;
  if (quoting === 'arithmetic') return opens('(', 'arithmetic', ')');

  HERE_DOCUMENT.lastIndex = at;
  const [whole, dash, backslash, quote, closer = ''] = HERE_DOCUMENT.exec(script) ?? [];
  if (whole) {
    const document = { stripsTabs: dash === '-' };
    return {
      frame: { quoting: backslash || quote ? 'text' : 'double', closer, document },
      length: whole.length,
    };
  }
  const startsWord = /[\s;&|(]/.test(script[at - 1] ?? ' ');
  return (
    (startsWord ? (opens('#', 'comment', '\n') ?? opens('((', 'arithmetic', '))')) : undefined) ??
    opens("$'", 'escaped', "'") ??
    opens("'", 'single', "'") ??
    opens('"', 'double', '"') ??
    opens('(', 'bare', ')')
  );
}
