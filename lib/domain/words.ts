/** Such as `1 file` or `3 files`. */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** At most `length` characters, the ellipsis included. */
export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** A sentence, and after it the name that was likely meant, if there is one. */
export function withGuess(sentence: string, meant: string | undefined): string {
  return meant ? `${sentence} Did you mean ${meant}?` : sentence;
}
