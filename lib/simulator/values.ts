import { isDeepStrictEqual } from 'node:util';
import type { Value, ValueMap } from '@/lib/domain/template/evaluation';
import { entryOf } from '@/lib/domain/template/types';

/** Stands for a value that a change set cannot know. */
export const KNOWN_AFTER_APPLY = '{{changeSet:KNOWN_AFTER_APPLY}}';
export const MASK = '****';

export interface Difference {
  /** A JSON pointer. */
  path: string;
  before?: Value;
  after?: Value;
}

export function keysOfBoth(one: object, other: object): string[] {
  return [...new Set([...Object.keys(one), ...Object.keys(other)])];
}

export function changedKeys(before: ValueMap, after: ValueMap): string[] {
  return keysOfBoth(before, after).filter(
    (key) => !isDeepStrictEqual(entryOf(before, key), entryOf(after, key)),
  );
}

/** The innermost places at which two values differ. */
export function differencesOf(
  before: Value | undefined,
  after: Value | undefined,
  path: string,
): Difference[] {
  if (isDeepStrictEqual(before, after)) return [];
  const areAlike =
    typeof before === 'object' &&
    typeof after === 'object' &&
    Array.isArray(before) === Array.isArray(after);
  if (!areAlike) return [{ path, before, after }];
  const old = new Map(Object.entries(before));
  const now = new Map(Object.entries(after));
  return keysOfBoth(before, after).flatMap((key) =>
    differencesOf(
      old.get(key),
      now.get(key),
      `${path}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`,
    ),
  );
}

/** Text as it is, and anything else as JSON. */
export function shown(value: Value | undefined): string | undefined {
  return typeof value === 'object' ? JSON.stringify(value) : value;
}

export function masked(properties: ValueMap, secretNames: string[]): ValueMap {
  const present = secretNames.filter((name) => Object.hasOwn(properties, name));
  return { ...properties, ...Object.fromEntries(present.map((name) => [name, MASK])) };
}
