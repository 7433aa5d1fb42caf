import { Argument, InvalidArgumentError, Option } from 'commander';
import { NOTICE_KINDS, type NoticeKind } from '@/lib/domain/notices/kinds';

/** A parser for an option that takes a whole number in a range. */
export function wholeNumber(min: number, max = 2_147_483_647): (text: string) => number {
  return (text) => {
    const number = /^\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
    if (number >= min && number <= max) return number;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function decimalNumber(text: string): number {
  if (/^(\d+|\d*\.\d+)$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('Give a number, such as 5 or 0.5.');
}

/** In a URL, an empty name (an unset shell variable) or a dot would lead to another route. */
export function reference(text: string): string {
  if (/^\.{0,2}$/.test(text.trim())) throw new InvalidArgumentError('Give a name.');
  return text.trim();
}

/** The parser of an option that names something, and may be repeated. */
export function addReference(text: string, earlier: string[] = []): string[] {
  return [...earlier, reference(text)];
}

export function targetArgument(): Argument {
  return new Argument('<target>', "the target's name").argParser(reference);
}

export function environmentArgument(syntax = '<name>'): Argument {
  return new Argument(syntax, "one of your environments, or any environment's id").argParser(
    reference,
  );
}

export function jsonOption(what = 'the answer'): Option {
  return new Option('--json', `print ${what} as JSON`);
}

export function reasonOption(): Option {
  return new Option('--reason <text>', 'why you need it, should it take an approval');
}

export function examples(...commands: string[]): string {
  return ['', 'Examples:', ...commands.map((command) => `  stacklease ${command}`)].join('\n');
}

export function jobOption(description: string): Option {
  return new Option('--job <number>', description).argParser(wholeNumber(1));
}

export function noticeKinds(text: string): NoticeKind[] {
  const words = text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter((word) => word && word !== 'none');
  if (words.join() === 'all') return [...NOTICE_KINDS];
  const kinds = NOTICE_KINDS.filter((kind) => words.includes(kind));
  if (kinds.length === new Set(words).size) return kinds;
  throw new InvalidArgumentError(`Give all, none, or some of ${NOTICE_KINDS.join(', ')}.`);
}
