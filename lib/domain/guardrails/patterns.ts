/** Whether a text fits a pattern in which `*` stands for anything. Letter case does not count. */
export function fits(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.toLowerCase().split('*');
  const whole = text.toLowerCase();
  const last = rest.pop();
  if (last === undefined) return whole === first;
  if (!whole.startsWith(first)) return false;
  let from = first.length;
  for (const part of rest) {
    const at = whole.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return whole.length - last.length >= from && whole.endsWith(last);
}

/**
 * Whether a list allows a thing that goes by any of these names. A pattern after `!` excludes, and
 * a list of nothing else allows all the rest.
 */
export function allows(patterns: readonly string[], ...names: string[]): boolean {
  const matches = (pattern: string) => names.some((name) => fits(pattern, name));
  const { allowed, excluded } = sidesOf(patterns);
  return !excluded.some(matches) && (allowed.length === 0 || allowed.some(matches));
}

export function sidesOf(patterns: readonly string[]) {
  return {
    allowed: patterns.filter((pattern) => !pattern.startsWith('!')),
    excluded: patterns.flatMap((pattern) => (pattern.startsWith('!') ? pattern.slice(1) : [])),
  };
}
