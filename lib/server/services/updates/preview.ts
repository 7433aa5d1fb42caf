import type { PutEnvironment } from '@/lib/contracts/environments';
import type { Preview } from '@/lib/contracts/updates';
import { canRelaunch } from '@/lib/domain/lifecycle/status';
import { recordAudit } from '@/lib/server/db/audit';
import { findPending } from '../approvals/rows';
import type { Context } from '../context';
import { lockIfUnchanged, refuseIfBusy, withPresent } from '../environments/present';
import { checkSubject } from '../environments/put';
import { askingToUpdate } from '../guardrails/askings';
import { readRoom } from '../guardrails/headroom';
import { needsOf } from '../guardrails/verdict';
import { closePreviews } from './close';
import { findPreview } from './consent';
import { previewLaunch } from './preview-launch';
import { resolveUpdate } from './resolve';
import { storeUpdate } from './store';
import { unstored } from './unstored';
import { previewView } from './view';
import { changesNothing, wishOf } from './wish';

/** What a PUT would do. Only an update needs change sets, and they occupy no job. */
export function createPreview(
  context: Context,
  ref: string,
  request: PutEnvironment,
): Promise<Preview> {
  const { db, actor } = context;
  return withPresent(context, ref, async (present) => {
    checkSubject(ref, present, request);
    if (!present || canRelaunch(present))
      return previewLaunch(context, present?.name ?? ref, request, present);
    refuseIfBusy(present.name, present.job);
    const wish = await wishOf(context, present, request);
    if (changesNothing(wish, present)) {
      const blank = unstored(present.name, present.target.simulated, wish.version);
      return { ...blank, action: 'none', from: blank.to, summary: 'No changes' };
    }
    const resolved = await resolveUpdate(context, present, wish, request);
    const room = await readRoom(context, present.target, resolved.footprint);
    const stored = await db.$transaction(async (tx) => {
      if (!(await lockIfUnchanged(tx, context, present.id, present))) return undefined;
      // One each, so that nobody piles change sets up.
      const pending = await findPending(tx, present.id, 'update');
      await closePreviews(tx, {
        environmentId: present.id,
        requestedById: actor.id,
        id: { not: pending?.previewId ?? undefined },
      });
      const previewId = await storeUpdate(tx, context, present, resolved);
      const { revisionId } = await findPreview(tx, previewId);
      await needsOf(tx, await askingToUpdate(tx, present, revisionId, room));
      await recordAudit(tx, actor, 'environment.preview', present, {
        previewId,
        version: wish.version.number,
      });
      return previewId;
    });
    return stored ? previewView(context, stored) : undefined;
  });
}
