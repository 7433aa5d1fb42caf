/** One field that differs. Its name is empty where the whole is one value, and null is none. */
export interface FieldChange {
  field: string;
  before: unknown;
  after: unknown;
}

type Fields = Record<string, unknown>;

const hasFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** What differs between an entry's `before` and `after`, with nested fields under dotted names. */
export function changesOf({ before, after }: Fields): FieldChange[] {
  return compare([], before ?? null, after ?? null);
}

function compare(path: string[], before: unknown, after: unknown): FieldChange[] {
  const isNone = (side: unknown) => side === null || (Array.isArray(side) && side.length === 0);
  if (JSON.stringify(before) === JSON.stringify(after) || [before, after].every(isNone)) return [];
  if (![before, after].every((side) => side === null || hasFields(side)))
    return [{ field: path.join('.'), before, after }];
  const [old, now] = [before, after].map((side) => new Map(Object.entries(side ?? {})));
  return [...new Set([...(old?.keys() ?? []), ...(now?.keys() ?? [])])]
    .sort()
    .flatMap((key) => compare([...path, key], old?.get(key) ?? null, now?.get(key) ?? null));
}

/** The details that the changes do not tell already. */
export function otherDetails({ before, after, ...others }: Fields): [string, unknown][] {
  const told = new Set(changesOf({ before, after }).map(({ field }) => field));
  return Object.entries(others).filter(([name, value]) => value !== null && !told.has(name));
}

export function valueText(value: unknown): string {
  if (value === null || (Array.isArray(value) && value.length === 0)) return 'none';
  if (Array.isArray(value)) return value.map(valueText).join(', ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function changeText({ field, before, after }: FieldChange): string {
  return `${field && `${field}: `}${valueText(before)} → ${valueText(after)}`;
}
