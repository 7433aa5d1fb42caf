import { sumBy } from '@/lib/domain/collections';
import type { Value } from '@/lib/domain/template/evaluation';
import { byteLength, MAX_PARAMETER_BYTES } from '@/lib/domain/template/limits';
import type { Resource } from './stack';

/** As much of a value as can be told before a launch, and where it comes from. */
export interface Sketch {
  /** All of it, where that is known. */
  value?: Value;
  /** The same for two values that are sure to be the same. Absent where nobody can tell. */
  identity?: string;
  /** The least that it can have. */
  bytes: number;
  /** The launch's inputs that are written into it. */
  inputs: readonly string[];
  /** Those that only choose it, through a condition, a mapping or an index. */
  choosers: readonly string[];
  isSecret: boolean;
  /** A list's items. */
  items?: Sketch[];
  /** The resource whose id it is. */
  resource?: Resource;
  /** What it is the Base64 of. */
  encodes?: Sketch;
}

export const UNKNOWN: Sketch = { bytes: 0, inputs: [], choosers: [], isSecret: false };
/** `AWS::NoValue`, or a property that is left out. */
export const NOTHING: Sketch = { ...UNKNOWN, identity: '' };

/** No name, address or parameter is longer, and of a script only the size matters. */
const MAX_JOINED_LENGTH = MAX_PARAMETER_BYTES;
const NOT_ASCII = /[^\0-\x7f]/;

export function known(value: Value): Sketch {
  if (Array.isArray(value)) return listOf(value.map(known));
  if (typeof value !== 'string') return { ...UNKNOWN, value, identity: JSON.stringify(value) };
  const bytes = NOT_ASCII.test(value) ? byteLength(value) : value.length;
  return { ...UNKNOWN, value, identity: value, bytes };
}

export function isNothing({ value, identity }: Sketch): boolean {
  return value === undefined && identity === '';
}

export function textOf({ value }: Sketch): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** A value that only AWS knows, which `what` and its operands settle. */
export function opaque(what: string, operands: Sketch[] = []): Sketch {
  const identities = joinedIdentity(operands, '\0,');
  const identity = identities === undefined ? undefined : `\0${what}(${identities}\0)`;
  return { ...originOf(operands), identity, bytes: 0 };
}

export function listOf(items: Sketch[]): Sketch {
  const values = items.flatMap(({ value }) => (value === undefined ? [] : [value]));
  return {
    ...opaque('', items),
    items,
    value: values.length === items.length ? values : undefined,
  };
}

export function joined(pieces: Sketch[], delimiter = NOTHING): Sketch {
  const all = [...pieces, delimiter];
  const identity =
    delimiter.identity === undefined ? undefined : joinedIdentity(pieces, delimiter.identity);
  const isKnown = all.every((piece) => isNothing(piece) || textOf(piece) !== undefined);
  const between = delimiter.bytes * Math.max(0, pieces.length - 1);
  return {
    ...originOf(all),
    identity,
    value: isKnown ? identity : undefined,
    bytes: between + sumBy(pieces, ({ bytes }) => bytes),
  };
}

export function chosenBy(inputs: readonly string[], sketch: Sketch): Sketch {
  return inputs.length === 0 ? sketch : { ...sketch, choosers: union([sketch.choosers, inputs]) };
}

export function originOf(sketches: Sketch[]): Pick<Sketch, 'inputs' | 'choosers' | 'isSecret'> {
  return {
    inputs: union(sketches.map(({ inputs }) => inputs)),
    choosers: union(sketches.map(({ choosers }) => choosers)),
    isSecret: sketches.some(({ isSecret }) => isSecret),
  };
}

/** Every input that has a say in these values, those written into them first. */
export function inputsBehind(sketches: Sketch[]): readonly string[] {
  const { inputs, choosers } = originOf(sketches);
  return union([inputs, choosers]);
}

export function union(lists: (readonly string[])[]): readonly string[] {
  const filled = [...new Set(lists)].filter(({ length }) => length > 0);
  return filled.length > 1 ? [...new Set(filled.flat())] : (filled[0] ?? []);
}

function joinedIdentity(pieces: Sketch[], delimiter: string): string | undefined {
  let length = 0;
  for (const { identity } of pieces) length += (identity?.length ?? Infinity) + delimiter.length;
  if (length > MAX_JOINED_LENGTH) return undefined;
  return pieces.map(({ identity }) => identity).join(delimiter);
}
