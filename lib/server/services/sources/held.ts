import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';

/** Brings the outcome of the last sync up to date, once the version that it held back is live. */
export async function markPublished(tx: Tx, slug: string, version: number): Promise<void> {
  const source = await tx.source.findFirst({ where: { blueprints: { some: { slug } } } });
  if (!source) return;
  const synced = jsonColumn(source, 'synced').map((each) => {
    if (each.slug !== slug) return each;
    return { ...each, version, outcome: each.outcome === 'held' ? 'published' : each.outcome };
  });
  await tx.source.updateMany({ where: { id: source.id }, data: { synced } });
}
