import { findViolation } from '@/lib/domain/template/constraints';
import { MAX_PARAMETER_BYTES } from '@/lib/domain/template/limits';
import type { Parameter } from '@/lib/domain/template/parameters';
import { matchLinearly } from '@/lib/domain/template/pattern';
import { outlineOf, type Outline, type Term } from './pattern-outline';

/** Every RDS engine takes the first. The others are for a look-ahead that limits the length. */
const LENGTHS = [24, 12, 48];
const ATTEMPTS = 40;
/** For all attempts together, since nested repeats can ask for billions of characters. */
const MAX_STEPS = 2 * ATTEMPTS * MAX_PARAMETER_BYTES;
/** A four-digit PIN just passes. Less is no secret. */
const MIN_BITS = 13;

const PRINTABLE = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
/** Tried in turn. RDS refuses / @ " and spaces, and URLs and shells trip over other symbols. */
const ALPHABETS = [/[^\W_]/, /[\w-]/, /[\w!#%*+=?^-]/, /[^/@" ]/, /./];

type Budget = { steps: number };

export function canGenerate({ secret, type, choices }: Parameter): boolean {
  return secret && type === 'String' && !choices;
}

export function cannotGenerate({ label }: Parameter): string {
  return `No random value could be made that keeps the rules of ${label}, so give one yourself.`;
}

/** A random value that keeps a secret's constraints, if one can be found. */
export function generateSecret(parameter: Parameter): string | undefined {
  if (!canGenerate(parameter)) return undefined;
  const { minLength = 0, maxLength = Infinity } = parameter;
  const lengths = LENGTHS.map((length) => Math.min(Math.max(length, minLength), maxLength));
  const budget = { steps: MAX_STEPS };
  for (const length of new Set(lengths)) {
    const secret = secretNear(length, parameter, budget);
    if (secret) return secret;
  }
  return undefined;
}

function secretNear(length: number, parameter: Parameter, budget: Budget): string | undefined {
  const outline = outlineOf(parameter.pattern ?? '.*');
  const members = new Map<string, string[]>();

  for (const alphabet of ALPHABETS) {
    const charactersOf = (source: string) => {
      const all = members.get(source) ?? PRINTABLE.filter((each) => matchLinearly(source, each));
      members.set(source, all);
      const preferred = all.filter((each) => alphabet.test(each));
      return preferred.length > 0 ? preferred : all;
    };
    const [best] = Array.from({ length: ATTEMPTS }, () => {
      const shortest = draw(outline, 0, charactersOf, budget);
      return draw(outline, length - shortest.text.length, charactersOf, budget);
    })
      .filter(({ text, bits, looks }) => bits >= MIN_BITS && looks.every((holds) => holds(text)))
      .filter(({ text }) => !findViolation(parameter, text))
      .sort((a, b) => varietyOf(b.text) - varietyOf(a.text) || b.bits - a.bits);
    if (best) return best.text;
  }
  return undefined;
}

/** Services ask for a first letter and a mix of characters, which templates seldom say. */
function varietyOf(text: string): number {
  return [/^[a-z]/i, /[a-z]/, /[A-Z]/, /\d/].filter((trait) => trait.test(text)).length;
}

/** Walks the outline, spending `spare` characters on the first repeats that can take them. */
function draw(
  outline: Outline,
  spare: number,
  charactersOf: (source: string) => string[],
  budget: Budget,
) {
  const drawn = { text: '', bits: 0, looks: [] as ((text: string) => boolean)[] };

  function repeat(term: Term): void {
    for (let count = 0; count < term.max && (count < term.min || spare > 0); count++) {
      const before = { length: drawn.text.length, bits: drawn.bits, spare };
      if (budget.steps-- <= 0) {
        drawn.bits = -Infinity;
        return;
      }
      add(term);
      if (count < term.min) continue;
      spare = before.spare - (drawn.text.length - before.length);
      // More of what is not random would only crowd out what is.
      if (drawn.bits === before.bits) return;
    }
  }

  function add(term: Term): void {
    if (term.kind === 'group') return pick(term.outline)?.forEach(repeat);
    if (term.kind === 'look') {
      drawn.looks.push(lookAt(term, drawn.text.length));
      return;
    }
    const characters = charactersOf(term.source);
    drawn.text += pick(characters) ?? '';
    drawn.bits += Math.log2(characters.length);
  }

  pick(outline)?.forEach(repeat);
  return drawn;
}

/** The linear matcher has no look-arounds, but can tell whether one holds at a known place. */
function lookAt({ source, behind, wanted }: Extract<Term, { kind: 'look' }>, at: number) {
  return (text: string) =>
    wanted ===
    (behind
      ? matchLinearly(`.*(?:${source})`, text.slice(0, at))
      : matchLinearly(`(?:${source}).*`, text.slice(at)));
}

/** The bias of the remainder is under one part in forty million. */
function pick<T>(items: T[]): T | undefined {
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
  return items[random % items.length];
}
