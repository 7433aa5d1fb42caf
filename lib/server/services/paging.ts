import type { Page, PageQuery } from '@/lib/contracts/common';
import { invalidField } from '@/lib/server/core/errors';

const DEFAULT_PAGE_SIZE = 100;

/** Reads one row more than a page holds, to learn whether another page follows. */
export async function readPage<Row, Item>(
  { limit = DEFAULT_PAGE_SIZE }: PageQuery,
  source: {
    rows: (take: number) => Promise<Row[]>;
    cursorOf: (row: Row) => string;
    view: (row: Row) => Item;
  },
): Promise<Page<Item>> {
  const rows = await source.rows(limit + 1);
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map(source.view),
    nextCursor: last ? source.cursorOf(last) : null,
  };
}

function badCursor(): Error {
  return invalidField('cursor', 'invalid_cursor', "cursor must be an earlier page's nextCursor.");
}

/** A cursor that is a row's number. */
export function numberIn(cursor: string | undefined): number | undefined {
  if (!cursor) return undefined;
  if (!/^\d{1,9}$/.test(cursor)) throw badCursor();
  return Number(cursor);
}

export const NEWEST_FIRST = [{ createdAt: 'desc' as const }, { id: 'desc' as const }];

export function timeCursor({ createdAt, id }: { createdAt: Date; id: string }): string {
  return `${createdAt.getTime()}.${id}`;
}

/** Matches the rows that follow a `timeCursor`, newest first. */
export function olderThan(cursor: string | undefined) {
  if (!cursor) return {};
  const [, time, id] = /^(\d{1,13})\.(\w+)$/.exec(cursor) ?? [];
  if (!time) throw badCursor();
  const createdAt = new Date(Number(time));
  return { OR: [{ createdAt: { lt: createdAt } }, { createdAt, id: { lt: id } }] };
}
