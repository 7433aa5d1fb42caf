import type { EnvironmentDetail } from '@/lib/contracts/environments';
import type { ApplyPreview } from '@/lib/contracts/updates';
import { Refusal } from '@/lib/server/core/errors';
import { lockEnvironment } from '@/lib/server/db/locks';
import { unreadable } from '../choices/unreadable';
import type { Context } from '../context';
import { manageableIdOf } from '../environments/access';
import { getEnvironment } from '../environments/get';
import { lockAndRead } from '../environments/locked';
import { latestJobOf, refuseIfBusy } from '../environments/present';
import { storedFootprint } from '../guardrails/footprints';
import { readRoom } from '../guardrails/headroom';
import { takeTurn } from '../guardrails/rows';
import { closePreviews } from './close';
import { findPreview, type PreviewRow } from './consent';
import { requirePreview } from './read';
import { requestUpdate } from './request';
import { refuseToDropStack } from './resolve';
import { confirm } from './start';
import { fingerprintOf, statusOf } from './view';

const stale = (why: string) =>
  new Refusal('conflict', `That preview is stale: ${why}. Preview the update again.`);

/** Runs the very change sets that were shown. Asking again changes nothing. */
export async function applyPreview(
  context: Context,
  ref: string,
  id: string,
  { fingerprint, allowReplacement, reason }: ApplyPreview,
): Promise<EnvironmentDetail> {
  await manageableIdOf(context.db, context, ref);
  const seen = await requirePreview(context, ref, id);
  const room =
    !seen.jobId && statusOf(seen) === 'ready' ? await checkAtAws(context, seen) : undefined;
  await context.db.$transaction(async (tx) => {
    await takeTurn(tx, { always: room !== undefined });
    const environment = await lockAndRead(tx, seen.environmentId);
    const preview = await findPreview(tx, id);
    const status = statusOf(preview);
    const job = await latestJobOf(tx, environment.id);
    if (status === 'applied' || status === 'running') return;
    if (status === 'failed')
      throw new Refusal(
        'conflict',
        'AWS could not work that preview out, so it cannot be applied.',
      );
    if (status === 'closed' || (preview.jobId && job.cancelRequested))
      throw stale('it has been given up, or the environment has changed since');
    if (status === 'preparing') throw new Refusal('conflict', 'That preview is not ready yet.');
    if (fingerprint !== fingerprintOf(preview))
      throw new Refusal(
        'conflict',
        'That preview lists other changes than those that you saw. Read it again.',
      );
    if (!preview.jobId) refuseIfBusy(environment.name, job);
    if (preview.changeSets.some(({ action }) => action === 'remove'))
      await refuseToDropStack(tx, context, environment);
    if (allowReplacement) await confirm(tx, context, environment, preview);
    if (!preview.jobId) await requestUpdate(tx, context, environment, id, { reason, room });
  });
  return getEnvironment(context, seen.environmentId);
}

/** AWS gives a change set up when its stack is updated some other way. Gives the room that there is. */
export async function checkAtAws(
  context: Context,
  { id, environmentId, revisionId, changeSets }: PreviewRow,
) {
  const { db, aws } = context;
  const { target } = await db.environment.findUniqueOrThrow({
    where: { id: environmentId },
    select: { target: true },
  });
  for (const { arn, status } of changeSets) {
    if (!arn || status !== 'ready') continue;
    const found = await aws
      .cloudOf(target)
      .changeSets.describe(arn)
      .catch(unreadable('cloudformation:DescribeChangeSet'));
    if (found && found.execution !== 'unavailable') continue;
    await db.$transaction(async (tx) => {
      await lockEnvironment(tx, environmentId);
      await closePreviews(tx, { id, jobId: null });
    });
    throw stale('its stack has been changed outside the portal');
  }
  return readRoom(context, target, await storedFootprint(db, revisionId));
}
