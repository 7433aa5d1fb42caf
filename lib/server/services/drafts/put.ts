import type { Draft, PutDraft } from '@/lib/contracts/drafts';
import { pathFindings, type BlueprintFiles } from '@/lib/domain/blueprint/files';
import { invalidInput } from '@/lib/server/core/errors';
import { newId, sha256 } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { refuseIfSynced } from '../blueprints/save';
import { findVersion } from '../blueprints/versions';
import { requireCurator, type Context, type Saved } from '../context';
import { draftSubject, draftSummary, draftView, lockDraft } from './rows';

export async function putDraft(
  context: Context,
  slug: string,
  { files, revision, basedOn }: PutDraft,
): Promise<Saved<Draft>> {
  requireCurator(context, 'edit blueprints');
  const refusals = pathFindings(Object.keys(files));
  if (refusals.length > 0) throw invalidInput(refusals);

  const { actor } = context;
  return context.db.$transaction(async (tx) => {
    const present = await lockDraft(tx, slug, revision);
    const blueprint = await findVersion(tx, context, slug);
    if (blueprint) refuseIfSynced(blueprint);

    const held = await tx.draft.findUnique({ where: { slug }, select: { files: true } });
    const saving = { files, revision: newId('edit'), updatedById: actor.id, updatedAt: new Date() };
    const draft = await tx.draft.upsert({
      where: { slug },
      create: {
        ...saving,
        slug,
        basedOn: basedOn === undefined ? blueprint?.currentVersion : basedOn,
      },
      update: { ...saving, basedOn },
      ...draftSummary,
    });
    await recordAudit(
      tx,
      actor,
      present ? 'draft.edit' : 'draft.start',
      draftSubject(slug),
      changedFiles(held ? jsonColumn(held, 'files') : {}, files),
    );
    return { created: !present, saved: draftView(draft) };
  });
}

/** By the start of their hashes, since a file may hold what the audit log must not. */
function changedFiles(before: BlueprintFiles, after: BlueprintFiles) {
  const onlyIn = (files: BlueprintFiles, others: BlueprintFiles) =>
    Object.fromEntries(
      Object.entries(files)
        .filter(([path, text]) => text !== others[path])
        .map(([path, text]) => [path, sha256(text).slice(0, 8)]),
    );
  return { before: onlyIn(before, after), after: onlyIn(after, before) };
}
