type Range = readonly [first: number, last: number];

/** The characters that one place in a pattern takes. */
export interface CharacterSet {
  ranges: Range[];
  /** Unicode's general categories, as `\p{L}` or `\P{L}`. */
  categories: string[];
}

const LAST_CODE_POINT = 0x10ffff;
const LETTER_CASES = [
  { first: 0x41, last: 0x5a, shift: 0x20 },
  { first: 0x61, last: 0x7a, shift: -0x20 },
];

export function between(first: number, last: number): CharacterSet {
  return { ranges: [[first, last]], categories: [] };
}

/** From pairs of characters, each the first and the last of a range: `az09`. */
export function fromPairs(pairs: string): CharacterSet {
  const ranges = Array.from({ length: pairs.length / 2 }, (_, index): Range => {
    return [pairs.charCodeAt(2 * index), pairs.charCodeAt(2 * index + 1)];
  });
  return { ranges, categories: [] };
}

export function unionOf(sets: CharacterSet[]): CharacterSet {
  return {
    ranges: sets.flatMap(({ ranges }) => ranges),
    categories: sets.flatMap(({ categories }) => categories),
  };
}

/** Of a set that has only ranges. */
export function complementOf({ ranges }: CharacterSet): CharacterSet {
  const gaps: Range[] = [];
  let next = 0;
  for (const [first, last] of [...ranges].sort((a, b) => a[0] - b[0])) {
    if (first > next) gaps.push([next, first - 1]);
    next = Math.max(next, last + 1);
  }
  if (next <= LAST_CODE_POINT) gaps.push([next, LAST_CODE_POINT]);
  return { ranges: gaps, categories: [] };
}

/** Java ignores the case of ASCII letters only. */
export function inEitherCase(set: CharacterSet): CharacterSet {
  const others = set.ranges.flatMap((range) =>
    LETTER_CASES.flatMap(({ first, last, shift }): Range[] => {
      const from = Math.max(range[0], first);
      const to = Math.min(range[1], last);
      return from <= to ? [[from + shift, to + shift]] : [];
    }),
  );
  return { ...set, ranges: [...set.ranges, ...others] };
}

/** As a class in JavaScript's Unicode syntax, with every character by its number. */
export function classOf({ ranges, categories }: CharacterSet, isNegated = false): string {
  const escape = (code: number) => `\\u{${code.toString(16)}}`;
  const members = ranges.map(([first, last]) => `${escape(first)}-${escape(last)}`);
  return `[${isNegated ? '^' : ''}${members.join('')}${categories.join('')}]`;
}
