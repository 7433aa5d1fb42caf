/** As much of a Java pattern's structure as it takes to make up text that fits it. */
export type Outline = Term[][];

export type Term = { min: number; max: number } & (
  | { kind: 'character'; source: string }
  | { kind: 'group'; outline: Outline }
  | { kind: 'look'; source: string; behind: boolean; wanted: boolean }
);

const MAX_PATTERN_LENGTH = 2000;
const TOKEN =
  /\[\^?(?:\\.|[^\]\\])*\]|\\[pP]\{\w+\}|\\u\w{4}|\\x\w\w|\\.|\(\?[a-z]+\)|\(\?(?:<?[=!]|<\w+>|[a-z]*[:>])|(?:[*+?]|\{\d+,?\d*\})[?+]?|[^]/g;
const ZERO_WIDTH = /^([$^]|\\[AbBzZ]|\(\?[a-z]+\))$/;
const REPEATS: Record<string, [number, number]> = {
  '*': [0, Infinity],
  '+': [1, Infinity],
  '?': [0, 1],
};

/** A pattern that is misread here only yields text that the real matcher then turns down. */
export function outlineOf(pattern: string): Outline {
  const tokens = pattern.length > MAX_PATTERN_LENGTH ? [] : (pattern.match(TOKEN) ?? []);
  let at = 0;

  function alternatives(): Outline {
    let terms: Term[] = [];
    const outline = [terms];
    for (let token; (token = tokens[at++]) && token !== ')';) {
      const repeat = repeatOf(token);
      if (repeat) Object.assign(terms.at(-1) ?? {}, { min: repeat[0], max: repeat[1] });
      else if (token === '|') outline.push((terms = []));
      else if (!ZERO_WIDTH.test(token)) terms.push(termOf(token));
    }
    return outline;
  }

  function termOf(token: string): Term {
    const once = { min: 1, max: 1 };
    if (!token.startsWith('(')) return { ...once, kind: 'character', source: token };
    const start = at;
    const outline = alternatives();
    if (!/[=!]$/.test(token)) return { ...once, kind: 'group', outline };
    const source = tokens.slice(start, at - 1).join('');
    const behind = token.includes('<');
    const wanted = token.endsWith('=');
    return { ...once, kind: 'look', source, behind, wanted };
  }

  return alternatives();
}

function repeatOf(token: string): [min: number, max: number] | undefined {
  const [, min, comma, max] = /^\{(\d+)(,?)(\d*)\}/.exec(token) ?? [];
  if (min === undefined) return REPEATS[token.charAt(0)];
  return [Number(min), comma ? Number(max || Infinity) : Number(min)];
}
