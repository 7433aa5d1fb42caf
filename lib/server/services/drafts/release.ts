import type { BlueprintDetail } from '@/lib/contracts/blueprints';
import type { ReleaseDraft } from '@/lib/contracts/drafts';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { acceptFiles, saveVersion } from '../blueprints/save';
import { findVersion } from '../blueprints/versions';
import { blueprintDetail } from '../blueprints/view';
import { requireCurator, type Context } from '../context';
import { findDraft } from './get';
import { draftSubject, lockDraft, staleDraft } from './rows';

/** Makes a version of a draft. Publishing ends the draft; a version for a test launch keeps it. */
export async function releaseDraft(
  context: Context,
  slug: string,
  { revision, ...release }: ReleaseDraft,
): Promise<BlueprintDetail> {
  requireCurator(context, 'publish drafts');
  const draft = await findDraft(context, slug);
  if (draft?.revision !== revision) throw staleDraft(slug, draft);
  const accepted = await acceptFiles(context, draft.files);

  const version = await context.db.$transaction(async (tx) => {
    await lockDraft(tx, slug, revision);
    if (release.publish) {
      const present = await findVersion(tx, context, slug);
      const current = present?.currentVersion ?? null;
      if (current !== draft.basedOn && present?.hash !== accepted.hash) {
        throw new Refusal(
          'conflict',
          `Version ${current} of ${slug} became the current one after this draft was started, and publishing would undo its changes. Compare them, then save the draft as based on version ${current}.`,
        );
      }
      await tx.draft.deleteMany({ where: { slug } });
    }
    const { saved, changed } = await saveVersion(tx, context, slug, accepted, release);
    if (release.publish && !changed) {
      await recordAudit(tx, context.actor, 'draft.discard', draftSubject(slug), {
        before: { basedOn: draft.basedOn },
        after: null,
      });
    }
    return saved;
  });
  return blueprintDetail(context, version);
}
