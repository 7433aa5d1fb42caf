import { InvalidArgumentError } from 'commander';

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

/** For a setting that can be taken away, which `false` stands for, as after a `--no-` flag. */
export function clearable(text: string): string | false {
  return /^(none)?$/i.test(text.trim()) ? false : text.trim();
}

export function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[^\s,]+/g) ?? [];
}

/** A parser for `all`, `none`, or a list of some of these. */
export function someOf<Word extends string>(known: readonly Word[]): (text: string) => Word[] {
  return (text) => {
    const named = wordsIn(text).filter((word) => word !== 'none');
    if (named.join() === 'all') return [...known];
    const chosen = known.filter((word) => named.includes(word));
    if (chosen.length === new Set(named).size) return chosen;
    throw new InvalidArgumentError(`Give all, none, or some of ${known.join(', ')}.`);
  };
}
