import type { Page, PageQuery } from '@/lib/contracts/common';
import type { Rehearsal } from '@/lib/contracts/rehearsals';
import { requireVersion } from '../blueprints/versions';
import { requireCurator, type Context } from '../context';
import { numberIn, readPage } from '../paging';
import { runInclude } from './rows';
import { runViewer } from './view';

export async function listRehearsals(
  context: Context,
  slug: string,
  query: PageQuery = {},
): Promise<Page<Rehearsal>> {
  requireCurator(context, 'see rehearsals');
  const { db } = context;
  const { blueprintId } = await requireVersion(db, context, slug);
  const { items, nextCursor } = await readPage(query, {
    rows: (take) =>
      db.rehearsal.findMany({
        where: { blueprintId, number: { lt: numberIn(query.cursor) } },
        include: runInclude,
        orderBy: { number: 'desc' },
        take,
      }),
    cursorOf: ({ number }) => String(number),
    view: (run) => run,
  });
  return { items: items.map(await runViewer(db, items)), nextCursor };
}
