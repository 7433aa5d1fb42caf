import { between, classOf, complementOf, fromPairs, inEitherCase, unionOf } from './character-set';
import type { CharacterSet } from './character-set';
import { entryOf } from './types';

/** A Java pattern in JavaScript's Unicode syntax, with nothing left that engines read differently. */
export interface Translation {
  source: string;
  /** How many characters it stands for once its counted repeats are written out. */
  size: number;
}

const MAX_PATTERN_LENGTH = 4000;
/** Each has hundreds of ranges, and compiling is the one step that no time limit can stop. */
const MAX_CATEGORIES = 32;

const SPACE = '\t\r  ';
const NAMED_CLASSES: Record<string, string> = {
  d: '09',
  h: '\t\t  \xa0\xa0\u1680\u1680\u180e\u180e\u2000\u200a\u202f\u202f\u205f\u205f\u3000\u3000',
  s: SPACE,
  v: '\n\r\x85\x85\u2028\u2029',
  w: 'azAZ09__',
};
const POSIX_CLASSES: Record<string, string> = {
  Alnum: 'azAZ09',
  Alpha: 'azAZ',
  ASCII: '\0\x7f',
  Blank: '\t\t  ',
  Cntrl: '\0\x1f\x7f\x7f',
  Digit: '09',
  Graph: '!~',
  Lower: 'az',
  Print: ' ~',
  Punct: '!/:@[`{~',
  Space: SPACE,
  Upper: 'AZ',
  XDigit: '09afAF',
};
const CONTROLS: Record<string, number> = { a: 7, e: 27, f: 12, n: 10, r: 13, t: 9 };
const ANYTHING = classOf(complementOf(unionOf([])));
/** `\b` is absent, since Java's versions disagree on whether é is part of a word. */
const ANCHORS: Record<string, string> = {
  '^': '^',
  $: '$',
  '\\A': '^',
  '\\Z': '$',
  '\\z': `(?!${ANYTHING})`,
  '|': '|',
};
const LINE_ENDS = fromPairs('\n\n\r\r\x85\x85\u2028\u2029');
const CATEGORY = /^(Is)?([LMNPSZ][a-z]?|C[cf])$/;
/** Java's versions disagree on what these mean where case is ignored. */
const OF_ONE_CASE = /^(Is)?(Lower|Upper|L[ltu])$/;

const QUOTED = /\\Q([^]*?)(?:\\E|$)|\\[^]/g;
const ESCAPE =
  /\\(?:u[Dd][89ABab]\w\w\\u[Dd][C-Fc-f]\w\w|u\w{4}|x\{\w+\}|x\w\w|0[0-3]?[0-7]{1,2}|[pP]\{[^{}]*\}|[pP]\w|[^])/uy;
const GROUP = /\((?:\?(?:[:=!]|<[=!]|<[a-zA-Z][a-zA-Z\d]*>|([is]*)(?:-([is]+))?[:)]))?/y;
const REPEAT = /(?:[*+?]|\{(\d+)(?:,(\d*))?\})\??/y;
/** Java's `$` lets a last line break be matched after it, so it is taken only at a branch's end. */
const ANCHOR = /[|^]|\\[Az]|(?:\$|\\Z)(?=[)|]|$)/y;
const CHARACTER = /[^]/uy;

class Untranslatable extends Error {}

/** Gives `undefined` for a pattern that is broken, or that has more than is known here. */
export function translateJavaPattern(pattern: string): Translation | undefined {
  if (pattern.length > MAX_PATTERN_LENGTH) return undefined;
  try {
    return new Translator(pattern.replace(QUOTED, unquoted)).translate();
  } catch (error) {
    if (error instanceof Untranslatable) return undefined;
    throw error;
  }
}

function unquoted(escape: string, quoted: string | undefined): string {
  return quoted?.replace(/[^]/gu, (each) => `\\x{${each.codePointAt(0)?.toString(16)}}`) ?? escape;
}

/** The flags in force, and the size so far, of a group that is open. */
interface Group {
  ignoresCase: boolean;
  dotTakesAll: boolean;
  size: number;
}

class Translator {
  private at = 0;
  private group: Group = { ignoresCase: false, dotTakesAll: false, size: 0 };
  private readonly outer: Group[] = [];
  /** The size of what a repeat here would apply to. */
  private repeatable = 0;

  constructor(private readonly pattern: string) {}

  translate(): Translation {
    let source = '';
    while (this.at < this.pattern.length) source += this.next();
    const categories = source.match(/\\p/gi)?.length ?? 0;
    if (this.outer.length > 0 || categories > MAX_CATEGORIES) throw new Untranslatable();
    return { source, size: this.group.size };
  }

  private next(): string {
    const repeat = this.take(REPEAT);
    if (repeat) return this.repeated(repeat);
    const opening = this.take(GROUP);
    if (opening) return this.opened(opening);
    if (this.skip(')')) return this.closed();
    const anchor = this.take(ANCHOR);
    this.count(1);
    if (anchor) {
      this.repeatable = 0;
      return ANCHORS[anchor[0]] ?? '';
    }
    return this.characterClass();
  }

  private repeated([repeat, least = '1', most = least]: RegExpExecArray): string {
    // A second repeat is a possessive one, or a mistake.
    if (this.repeatable === 0) throw new Untranslatable();
    this.group.size += this.repeatable * Number(most || least);
    this.repeatable = 0;
    return repeat;
  }

  private opened([opening, on, off]: RegExpExecArray): string {
    const flag = (name: string, was: boolean) =>
      !off?.includes(name) && (on?.includes(name) || was);
    const { ignoresCase, dotTakesAll } = this.group;
    const flags = { ignoresCase: flag('i', ignoresCase), dotTakesAll: flag('s', dotTakesAll) };
    this.repeatable = 0;
    if (opening.endsWith(')')) {
      Object.assign(this.group, flags);
      return '';
    }
    this.outer.push(this.group);
    this.group = { ...flags, size: 1 };
    return opening.endsWith(':') ? '(?:' : opening.endsWith('>') ? '(' : opening;
  }

  private closed(): string {
    const { size } = this.group;
    const outer = this.outer.pop();
    if (!outer) throw new Untranslatable();
    this.group = outer;
    this.count(size);
    return ')';
  }

  private count(size: number): void {
    this.group.size += size;
    this.repeatable = size;
  }

  private characterClass(): string {
    if (this.skip('{') || this.skip('$')) throw new Untranslatable();
    if (this.skip('.')) {
      return this.group.dotTakesAll ? ANYTHING : classOf(LINE_ENDS, true);
    }
    const isBracketed = this.skip('[');
    const isNegated = isBracketed && this.skip('^');
    const set = isBracketed ? this.members(!isNegated) : setOf(this.member());
    return classOf(this.group.ignoresCase ? inEitherCase(set) : set, isNegated);
  }

  /** Java's versions disagree on a class inside a negated one, and on intersections. */
  private members(mayNest: boolean): CharacterSet {
    const sets: CharacterSet[] = [];
    while (sets.length === 0 || !this.skip(']')) {
      if (this.skip('&&') || this.skip('[^')) throw new Untranslatable();
      if (!this.skip('[')) sets.push(this.range());
      else if (mayNest) sets.push(this.members(false));
      else throw new Untranslatable();
    }
    return unionOf(sets);
  }

  private range(): CharacterSet {
    const first = this.member();
    if (typeof first !== 'number' || !this.take(/-(?![[\]])/y)) return setOf(first);
    const last = this.member();
    if (typeof last !== 'number' || last < first) throw new Untranslatable();
    return between(first, last);
  }

  /** One character's number, or a class that has a name. */
  private member(): number | CharacterSet {
    const escape = this.take(ESCAPE)?.[0];
    const member = escape
      ? (namedClass(escape, this.group.ignoresCase) ?? escapedCharacter(escape))
      : this.take(CHARACTER)?.[0].codePointAt(0);
    if (member === undefined || (!escape && member === 0x5c)) throw new Untranslatable();
    return member;
  }

  private take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.at;
    const match = token.exec(this.pattern);
    if (match) this.at = token.lastIndex;
    return match;
  }

  private skip(text: string): boolean {
    const isNext = this.pattern.startsWith(text, this.at);
    if (isNext) this.at += text.length;
    return isNext;
  }
}

function setOf(member: number | CharacterSet): CharacterSet {
  return typeof member === 'number' ? between(member, member) : member;
}

function namedClass(escape: string, ignoresCase: boolean): CharacterSet | undefined {
  const letter = escape.charAt(1);
  const name = escape.slice(2).replace(/[{}]/g, '');
  const isProperty = letter === 'p' || letter === 'P';
  if (ignoresCase && OF_ONE_CASE.test(name)) return undefined;
  const category = isProperty ? CATEGORY.exec(name)?.[2] : undefined;
  if (category) return { ranges: [], categories: [`\\${letter}{${category}}`] };

  const pairs = isProperty
    ? entryOf(POSIX_CLASSES, name)
    : entryOf(NAMED_CLASSES, letter.toLowerCase());
  if (!pairs) return undefined;
  return letter === letter.toLowerCase() ? fromPairs(pairs) : complementOf(fromPairs(pairs));
}

function escapedCharacter(escape: string): number | undefined {
  const letter = escape.charAt(1);
  const digits = escape.slice(2).replace(/[{}]/g, '');
  if (!/[a-zA-Z\d]/.test(letter)) return escape.codePointAt(1);
  if (digits === '') return entryOf(CONTROLS, letter);
  if (letter === '0') return Number.parseInt(digits, 8);
  if (letter !== 'u' && letter !== 'x') return undefined;
  const units = digits.split('\\u').map((unit) => Number(`0x${unit}`));
  const code = units.length > 1 ? String.fromCharCode(...units).codePointAt(0) : units[0];
  return code !== undefined && code <= 0x10ffff ? code : undefined;
}
