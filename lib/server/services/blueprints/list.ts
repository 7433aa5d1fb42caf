import type { Blueprint, CatalogQuery } from '@/lib/contracts/blueprints';
import type { Page } from '@/lib/contracts/common';
import { matchesSearch } from '@/lib/domain/blueprint/search';
import { isCurator, type Context } from '../context';
import { readPage } from '../paging';
import { withRehearsals } from '../rehearsals/summary';
import { blueprintsOpenTo } from '../teams/visibility';
import { candidateVersions, chosenVersion } from './versions';
import { blueprintView } from './view';

const BATCH = 500;

export async function listBlueprints(
  context: Context,
  query: CatalogQuery = {},
): Promise<Page<Blueprint>> {
  const wanted = (blueprint: Blueprint) =>
    (query.status ? blueprint.status === query.status : blueprint.status !== 'archived') &&
    matchesSearch(blueprint, query);

  // Filtered here and not in SQL, so that the page's search and the API's are the same code.
  async function rows(take: number) {
    const found: Blueprint[] = [];
    let after = query.cursor;
    do {
      const batch = await context.db.blueprint.findMany({
        where: {
          slug: { gt: after },
          adopted: false,
          ...blueprintsOpenTo(context),
          ...(!isCurator(context) && { currentVersionId: { not: null } }),
        },
        include: candidateVersions(context),
        orderBy: { slug: 'asc' },
        take: BATCH,
      });
      const versions = batch.flatMap((blueprint) => chosenVersion(blueprint) ?? []);
      found.push(...versions.map(blueprintView).filter(wanted));
      after = batch[BATCH - 1]?.slug;
    } while (after && found.length < take);
    return found;
  }
  const page = await readPage(query, { rows, cursorOf: ({ slug }) => slug, view: (each) => each });
  return { ...page, items: await withRehearsals(context, page.items) };
}
