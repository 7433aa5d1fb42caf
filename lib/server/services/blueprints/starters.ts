import { readBlueprint, type BlueprintFiles } from '@/lib/domain/blueprint/files';
import { checkBlueprint } from '@/lib/domain/checks/check-blueprint';
import { asActor } from '@/lib/server/core/actor';
import { invalidInput } from '@/lib/server/core/errors';
import type { Db, Tx } from '@/lib/server/db/client';
import { lockBlueprint } from './lock';
import { hashOf, saveVersion, type Accepted } from './save';

const NOTE = 'Came with a newer release of Stacklease.';

/** The starters are validated by the tests, so that a start need not wait for AWS's validator. */
export function acceptStarter(files: BlueprintFiles): Accepted {
  const { contents, findings } = readBlueprint(files);
  if (!contents) throw invalidInput(findings);
  return { files, hash: hashOf(files), contents, findings: checkBlueprint(contents) };
}

/** Publishes this release's version of each starter that nobody has made their own. */
export async function refreshStarters(
  db: Db,
  starters: Record<string, BlueprintFiles>,
): Promise<void> {
  for (const [slug, files] of Object.entries(starters)) {
    const hash = hashOf(files);
    if (!(await isOutdated(db, slug, hash))) continue;
    const accepted = acceptStarter(files);
    await db.$transaction(async (tx) => {
      await lockBlueprint(tx, slug);
      if (!(await isOutdated(tx, slug, hash))) return;
      const system = await tx.principal.findFirstOrThrow({ where: { kind: 'system' } });
      const actor = asActor(system, 'system');
      await saveVersion(tx, { actor }, slug, accepted, { publish: true, note: NOTE });
    });
  }
}

async function isOutdated(tx: Tx, slug: string, hash: string): Promise<boolean> {
  const untouched = await tx.blueprint.findFirst({
    where: {
      slug,
      retirement: null,
      sourceId: null,
      versions: {
        // A timed sync is the system's too, but has a commit.
        every: { author: { kind: 'system' }, commit: null },
        // An older release that starts beside a newer one must not put its own version back.
        none: { hash },
      },
    },
    select: {
      currentVersionId: true,
      versions: { select: { id: true }, orderBy: { number: 'desc' }, take: 1 },
    },
  });
  if (!untouched) return false;
  const isRolledBack = untouched.currentVersionId !== untouched.versions[0]?.id;
  return !isRolledBack && (await tx.draft.count({ where: { slug } })) === 0;
}
