import { SLUG_TAKEN, type SyncedBlueprint } from '@/lib/contracts/sources';
import type { FolderReading } from '@/lib/domain/blueprint/folder';
import { isBlocking } from '@/lib/domain/finding';
import type { Source as SourceRow } from '@/lib/generated/prisma/client';
import { isRefusal } from '@/lib/server/core/errors';
import type { Commit } from '@/lib/server/git/commit';
import { keepLive } from '../blueprints/keep-live';
import { lockBlueprint } from '../blueprints/lock';
import { acceptFiles, hashOf, saveVersion } from '../blueprints/save';
import type { Context } from '../context';
import { whileClaimed } from './claim';
import { findBlueprint } from './rows';

type Outcome = Pick<SyncedBlueprint, 'outcome' | 'version' | 'findings'>;

/** Publishes the files if they differ from the live version and have no errors. */
export async function syncBlueprint(
  context: Context,
  source: SourceRow,
  commit: Commit,
  slug: string,
  { files, findings: unread }: FolderReading,
): Promise<Outcome> {
  const blueprint = await findBlueprint(context.db, slug);
  if (blueprint && blueprint.sourceId !== source.id) return taken(blueprint);
  const live = blueprint?.currentVersion;
  const version = live?.number ?? null;
  if (unread.some(isBlocking))
    return { outcome: 'refused', version, findings: unread.filter(isBlocking) };
  if (blueprint && live?.hash === hashOf(files)) {
    if (blueprint.heldVersionId) {
      const kept = { blueprintId: blueprint.id, slug };
      await whileClaimed(context.db, source, (tx) => keepLive(tx, context, kept));
    }
    return { outcome: 'unchanged', version, findings: [] };
  }

  const accepted = await acceptFiles(context, files).catch((error: unknown) => {
    if (isRefusal(error) && error.extras.findings) return error.extras.findings;
    throw error;
  });
  if (Array.isArray(accepted))
    return { outcome: 'refused', version, findings: accepted.filter(isBlocking) };

  return whileClaimed(context.db, source, async (tx) => {
    // Someone may have taken the slug during the validation.
    await lockBlueprint(tx, slug);
    const now = await findBlueprint(tx, slug);
    if (now && now.sourceId !== source.id) return taken(now);
    const { saved } = await saveVersion(tx, context, slug, accepted, {
      publish: true,
      note: `${commit.subject} (${commit.author})`.trim(),
      origin: { sourceId: source.id, commit: commit.id },
    });
    const outcome = saved.currentVersion === saved.number ? 'published' : 'held';
    return { outcome, version: saved.currentVersion, findings: [] };
  });
}

export function refusedFor(code: string, message: string, suggestion?: string): Outcome {
  const finding = { severity: 'error', code, message, suggestion } as const;
  return { outcome: 'refused', version: null, findings: [finding] };
}

function taken({ slug, source }: { slug: string; source: { name: string } | null }): Outcome {
  const origin = source ? `is synced from the source ${source.name}` : 'was not added from git';
  return refusedFor(
    SLUG_TAKEN,
    `The catalog already has ${slug}, which ${origin}.`,
    'Let this source adopt it, or rename it in git.',
  );
}
