import type { Source } from '@/lib/contracts/sources';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { lockBlueprint } from '../blueprints/lock';
import { requireAdmin, type Context } from '../context';
import { seize } from './claim';
import { findBlueprint, lockSource, requireSource } from './rows';
import { runSync } from './run-sync';

/** Moves a blueprint into git, or from one source to another. It keeps its versions. */
export async function adoptBlueprint(
  context: Context,
  name: string,
  slug: string,
): Promise<Source> {
  requireAdmin(context, 'move blueprints into git');
  const claimed = await context.db.$transaction(async (tx) => {
    await lockSource(tx, name);
    const source = await requireSource(tx, name);
    if (!jsonColumn(source, 'synced').some((each) => each.slug === slug))
      throw new Refusal('not_found', `The last sync of ${name} found no blueprint called ${slug}.`);

    await lockBlueprint(tx, slug);
    const blueprint = await findBlueprint(tx, slug);
    if (blueprint && blueprint.sourceId !== source.id) {
      await tx.blueprint.update({ where: { slug }, data: { sourceId: source.id } });
      // If this sync is cut off, the timer must not skip the commit as one that it has seen.
      await tx.source.update({ where: { id: source.id }, data: { commit: null } });
      const from = blueprint.source?.name ?? null;
      const details = { blueprint: slug, from, before: { source: from }, after: { source: name } };
      await recordAudit(tx, context.actor, 'source.adopt', source, details);
    }
    return seize(tx, source);
  });
  return runSync(context, claimed);
}
