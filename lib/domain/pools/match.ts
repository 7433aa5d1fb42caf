import { entryOf } from '@/lib/domain/template/types';

interface Stocked {
  blueprint: string;
  version: number | null;
  target: string;
  ready: number;
  values: Record<string, string>;
}

interface Input {
  name: string;
  value: string | null;
  /** No member can have it. */
  isTypedSecret?: boolean;
}

/** The pool with a ready member for which a launch would have to change least, and the inputs that it would. */
export function nearestPool<Pool extends Stocked, Given extends Input>(
  pools: Pool[],
  launch: { slug: string; version: number; target: string },
  inputs: Given[],
): { pool: Pool; differing: Given[] } | undefined {
  const differs = ({ values }: Pool, input: Given) => {
    const kept = entryOf(values, input.name);
    return input.isTypedSecret || (kept !== undefined && kept !== input.value);
  };
  const distance = ({ pool, differing }: { pool: Pool; differing: Given[] }) =>
    differing.length + Number(pool.target !== launch.target);
  return pools
    .filter(
      ({ blueprint, version, ready }) =>
        blueprint === launch.slug && version === launch.version && ready > 0,
    )
    .map((pool) => ({ pool, differing: inputs.filter((input) => differs(pool, input)) }))
    .sort((one, other) => distance(one) - distance(other))[0];
}
