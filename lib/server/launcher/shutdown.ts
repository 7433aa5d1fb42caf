/** Work that is cut off is as safe as after a kill, so there is no need to wait long for it. */
const GRACE_MS = 5000;

/** Ends the process on a signal, after closing what was added, last first. */
export class Shutdown {
  hasBegun = false;
  private readonly closers: (() => unknown)[] = [];
  private drain: (() => Promise<void>) | undefined;

  constructor() {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
      process.on(signal, () => void this.exit(0));
  }

  add(close: () => unknown): void {
    this.closers.push(close);
  }

  /** It comes before anything is closed, and keeps its own time. */
  drainFirst(drain: () => Promise<void>): void {
    this.drain = drain;
  }

  async exit(code: number, sentence?: string): Promise<void> {
    if (this.hasBegun) return;
    this.hasBegun = true;
    if (sentence) console.error(sentence);
    try {
      if (code === 0) await this.drain?.();
      setTimeout(() => process.exit(code), GRACE_MS);
      for (const close of this.closers.toReversed()) await close();
    } finally {
      process.exit(code);
    }
  }
}
