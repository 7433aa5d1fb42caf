export type Tally = ReturnType<typeof createTally>;

/** Counts what has happened, by name. */
export function createTally() {
  const counts: Record<string, number> = {};
  return Object.assign((name: string) => void (counts[name] = (counts[name] ?? 0) + 1), { counts });
}
