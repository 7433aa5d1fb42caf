import type { PutAnswer, PutEnvironment } from '@/lib/contracts/environments';
import { canContinueRollback, isActiveJob } from '@/lib/domain/lifecycle/status';
import { changedInputs } from '@/lib/domain/update/inputs';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { lockEnvironment } from '@/lib/server/db/locks';
import { findPending } from '../approvals/rows';
import type { Context } from '../context';
import {
  lockIfUnchanged,
  previewedSettings,
  refuseIfBusy,
  type Present,
} from '../environments/present';
import { isSameRevision } from '../environments/revisions';
import { readRoom } from '../guardrails/headroom';
import { takeTurn } from '../guardrails/rows';
import { closePreviews } from './close';
import { findPreview, hasChangeSet, reviewPreview } from './consent';
import { requestUpdate } from './request';
import { resolveUpdate } from './resolve';
import { confirm } from './start';
import { storeUpdate } from './store';
import { changesNothing, sideOf, wishOf, type Wish } from './wish';

type Outcome = PutAnswer['change'] | undefined;

/** A PUT of an environment that is up, or on its way. Gives `undefined` if another request got in between. */
export async function putUpdate(
  context: Context,
  present: Present,
  request: PutEnvironment,
): Promise<Outcome> {
  const wish = await wishOf(context, present, request);
  const asksForNothing = wish.changed.length === 0 && !wish.isOtherVersion;
  if (isActiveJob(present.job)) return meetJob(context, present, wish, request);
  if (changesNothing(wish, present) || (asksForNothing && canContinueRollback(present))) {
    await withdrawIfContradicted(context, present, wish, request);
    return 'unchanged';
  }

  const resolved = await resolveUpdate(context, present, wish, request);
  const room = await readRoom(context, present.target, resolved.footprint);
  const { allowReplacement: allowsAny, reason } = request;
  return context.db.$transaction(async (tx) => {
    await takeTurn(tx, { always: room !== undefined });
    if (!(await lockIfUnchanged(tx, context, present.id, present))) return undefined;
    const pending = await findPending(tx, present.id, 'update');
    const isAskedAlready =
      pending?.revisionId &&
      pending.requestedById === context.actor.id &&
      (pending.terms.allowsAny || !allowsAny) &&
      (await isSameRevision(tx, context, pending.revisionId, resolved));
    if (isAskedAlready) return 'requested';
    const previewId = await storeUpdate(tx, context, present, resolved);
    return requestUpdate(tx, context, present, previewId, { allowsAny, reason, room });
  });
}

/** Whoever asks for what there is no longer wants the update that waits for a yes. */
async function withdrawIfContradicted(
  context: Context,
  present: Present,
  wish: Wish,
  request: PutEnvironment,
) {
  const previewId = (await findPending(context.db, present.id, 'update'))?.previewId;
  if (!previewId || !(await compare(context, present, wish, request, previewId)).contradicts)
    return;
  await context.db.$transaction(async (tx) => {
    await lockEnvironment(tx, present.id);
    await closePreviews(tx, { id: previewId, jobId: null });
    await recordAudit(tx, context.actor, 'environment.discard_preview', present, { previewId });
  });
}

/** How a request stands to what a preview leads to. What it leaves out contradicts nothing. */
async function compare(
  context: Context,
  { target }: Present,
  wish: Wish,
  request: PutEnvironment,
  previewId: string,
) {
  const pending = await previewedSettings(context, previewId);
  const differing = changedInputs(wish.after, await sideOf(context, pending, target.name));
  const isOtherVersion = pending.version.id !== wish.version.id;
  return {
    isSame: differing.length === 0 && !isOtherVersion,
    contradicts:
      request.preset !== undefined ||
      (request.version !== undefined && isOtherVersion) ||
      differing.some((input) => Object.hasOwn(request.inputs, input)),
  };
}

/** While a job runs, a request must ask for what that job leads to. */
async function meetJob(
  context: Context,
  present: Present,
  wish: Wish,
  request: PutEnvironment,
): Promise<Outcome> {
  const { name, job } = present;
  const asksForNothing = wish.changed.length === 0 && !wish.isOtherVersion;
  if (!job.previewId) {
    if (!asksForNothing) refuseIfBusy(name, job);
    return 'unchanged';
  }
  const { isSame, contradicts } = await compare(context, present, wish, request, job.previewId);
  if (isSame) {
    if (!request.allowReplacement || job.cancelRequested) return 'unchanged';
    const { previewId } = job;
    return context.db.$transaction(async (tx) =>
      (await lockIfUnchanged(tx, context, present.id, present))
        ? allow(tx, context, present, previewId)
        : undefined,
    );
  }
  if (!asksForNothing || contradicts) refuseIfBusy(name, job);
  return 'unchanged';
}

async function allow(tx: Tx, context: Context, present: Present, id: string): Promise<Outcome> {
  const preview = await findPreview(tx, id);
  if (preview.closedAt || preview.allowsAny) return 'unchanged';
  if (!hasChangeSet(preview, 'preparing'))
    return (await confirm(tx, context, present, preview)) ? 'updated' : 'unchanged';
  // There is nothing to see yet, so this counts as if it had come first.
  await tx.preview.updateMany({ where: { id }, data: { allowsAny: true } });
  await reviewPreview(tx, id);
  await recordAudit(tx, context.actor, 'environment.confirm', present, {
    previewId: id,
    allowReplacement: true,
  });
  return 'updated';
}
