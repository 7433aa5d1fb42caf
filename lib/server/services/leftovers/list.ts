import type { Page, PageQuery } from '@/lib/contracts/common';
import type { Leftover } from '@/lib/contracts/teardown';
import type { Context } from '../context';
import { manageableBy } from '../environments/access';
import { NEWEST_FIRST, olderThan, readPage, timeCursor } from '../paging';
import { LEFT_OVER, leftoverInclude as include, leftoverView } from './rows';

export function listLeftovers(context: Context, query: PageQuery = {}): Promise<Page<Leftover>> {
  const where = {
    AND: [LEFT_OVER, { environment: manageableBy(context) }, olderThan(query.cursor)],
  };
  return readPage(query, {
    rows: (take) =>
      context.db.receiptLine.findMany({ where, include, orderBy: NEWEST_FIRST, take }),
    cursorOf: timeCursor,
    view: leftoverView,
  });
}
