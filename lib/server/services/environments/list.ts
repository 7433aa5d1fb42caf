import type { Page } from '@/lib/contracts/common';
import type { Environment, EnvironmentQuery } from '@/lib/contracts/environments';
import type { Context } from '../context';
import { NEWEST_FIRST, olderThan, readPage, timeCursor } from '../paging';
import { matchingFilter } from './filter';
import { environmentInclude, environmentViewer } from './view';

export async function listEnvironments(
  context: Context,
  query: EnvironmentQuery = {},
): Promise<Page<Environment>> {
  const where = { AND: [await matchingFilter(context, query), olderThan(query.cursor)] };
  const page = await readPage(query, {
    rows: (take) =>
      context.db.environment.findMany({
        where,
        include: environmentInclude,
        orderBy: NEWEST_FIRST,
        take,
      }),
    cursorOf: timeCursor,
    view: (row) => row,
  });
  return { ...page, items: page.items.map(await environmentViewer(context, page.items)) };
}
