export interface Figure {
  name: string;
  unit: 'ms' | 'MB' | 'times' | '%' | 'stacks' | 'calls';
  /** What the 95th percentile should stay under. */
  goal?: number;
  /** What the median should reach. */
  least?: number;
  /** What the median should stay under. */
  most?: number;
  samples: number[];
}

/** By nearest rank, so it is always a value that was measured. */
export function percentile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1];
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

export function printFigures(figures: Figure[]): void {
  if (figures.length === 0) return;
  const rows = figures.map(({ name, unit, goal, least, most, samples }) => {
    const [median, p95, worst] = [0.5, 0.95, 1].map((share) => percentile(samples, share));
    const shown = (value) => Number(value.toFixed(value < 20 || unit === '%' ? 1 : 0));
    const row = {
      runs: samples.length,
      median: shown(median),
      p95: shown(p95),
      worst: shown(worst),
      ...(goal && { goal, met: p95 <= goal }),
      ...(least && { goal: least, met: median >= least }),
      ...(most && { goal: most, met: median <= most }),
    };
    return [`${name} (${unit})`, row];
  });
  console.table(Object.fromEntries(rows));
}
