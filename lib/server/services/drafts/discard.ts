import type { Draft } from '@/lib/contracts/drafts';
import { recordAudit } from '@/lib/server/db/audit';
import { lockBlueprint } from '../blueprints/lock';
import { requireCurator, type Context } from '../context';
import { draftSubject, draftSummary, draftView, noSuchDraft, staleDraft } from './rows';

export async function discardDraft(
  context: Context,
  slug: string,
  revision: string,
): Promise<Draft> {
  requireCurator(context, 'discard drafts');
  return context.db.$transaction(async (tx) => {
    await lockBlueprint(tx, slug);
    const draft = await tx.draft.findUnique({ where: { slug }, ...draftSummary });
    if (!draft) throw noSuchDraft(slug);
    if (draft.revision !== revision) throw staleDraft(slug, draft);
    await tx.draft.deleteMany({ where: { slug } });
    await recordAudit(tx, context.actor, 'draft.discard', draftSubject(slug), {
      before: { basedOn: draft.basedOn, editor: draft.updatedBy.name },
      after: null,
    });
    return draftView(draft);
  });
}
