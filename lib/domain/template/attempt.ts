/** A broken or undecided expression is for the validator and AWS to speak of. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
