import type { SyncedBlueprint } from '@/lib/contracts/sources';
import { shortCommit } from '@/lib/domain/source-settings';
import type { Source as SourceRow } from '@/lib/generated/prisma/client';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import type { Context } from '../context';

const NOTE_START = 'It was removed from git by commit';

/**
 * Deprecates the source's blueprints that are no longer in git, and undoes that for those that are
 * back. A status that an admin has set is left alone.
 */
export async function reconcileRemoved(
  tx: Tx,
  { actor }: Context,
  source: SourceRow,
  commit: { id: string },
  present: ReadonlySet<string>,
): Promise<SyncedBlueprint[]> {
  const owned = await tx.blueprint.findMany({
    where: { sourceId: source.id },
    include: { currentVersion: { select: { number: true } } },
    orderBy: { slug: 'asc' },
  });
  const removed: SyncedBlueprint[] = [];
  for (const { id, slug, retirement, retirementNote, currentVersion } of owned) {
    async function mark(action: string, note: string | null) {
      const { count } = await tx.blueprint.updateMany({
        where: { id, sourceId: source.id, retirement, retirementNote },
        data: { retirement: note ? 'deprecated' : null, retirementNote: note },
      });
      if (count > 0)
        await recordAudit(
          tx,
          actor,
          action,
          { id, name: slug },
          {
            commit: commit.id,
            before: { status: retirement ?? 'published', note: retirementNote },
            after: { status: note ? 'deprecated' : 'published', note },
          },
        );
    }

    if (present.has(slug)) {
      if (retirement === 'deprecated' && retirementNote?.startsWith(NOTE_START))
        await mark('blueprint.restore', null);
      continue;
    }
    if (retirement === 'archived') continue;
    const before = jsonColumn(source, 'synced').find((each) => each.slug === slug);
    if (!retirement && before?.outcome !== 'removed')
      await mark('blueprint.deprecate', `${NOTE_START} ${shortCommit(commit.id)}.`);
    const version = currentVersion?.number ?? null;
    removed.push({ slug, folder: before?.folder ?? '', outcome: 'removed', version, findings: [] });
  }
  return removed;
}
