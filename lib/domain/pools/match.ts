import { entryOf } from '@/lib/domain/template/types';

interface Typed {
  type?: string;
  choices?: readonly unknown[];
}

/** `010` is the number 10. Trailing zeros stay, since a Number such as `1.10` may be a version. */
export function valueToMatch({ type, choices }: Typed, value: string): string {
  return type === 'Number' && !choices ? value.replace(/^\+?(-?)0*(?=\d)/, '$1') : value;
}

interface Stocked {
  blueprint: string;
  version: number | null;
  target: string;
  ready: number;
  values: Record<string, string>;
}

interface Input extends Typed {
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
    if (input.isTypedSecret || kept === undefined) return Boolean(input.isTypedSecret);
    return input.value === null || kept !== valueToMatch(input, input.value);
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
