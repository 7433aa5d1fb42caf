import type { PutEnvironment } from '@/lib/contracts/environments';
import type { Preview } from '@/lib/contracts/updates';
import { approvalNotes } from '@/lib/domain/guardrails/approval';
import { withinOf } from '@/lib/domain/lifecycle/nested';
import { canRelaunch, isWaiting } from '@/lib/domain/lifecycle/status';
import { launchWork } from '@/lib/domain/timeline/work';
import { bareChange } from '@/lib/domain/update/changes';
import { recordAudit } from '@/lib/server/db/audit';
import { findPending } from '../approvals/rows';
import type { Version } from '../blueprints/versions';
import { isBooked, planFor } from '../bookings/plan';
import { bookedNote, previewRebooking } from '../bookings/preview';
import { termsOf } from '../bookings/rows';
import type { Context } from '../context';
import { costChangeOf } from '../cost/change';
import { estimateOf } from '../cost/estimate';
import { admitLaunch } from '../environments/admit';
import { lockIfUnchanged, refuseIfBusy, withPresent, type Present } from '../environments/present';
import { checkSubject } from '../environments/put';
import { leaseOfRequest } from '../environments/request-launch';
import { resolveRequest } from '../environments/resolve-request';
import { forecastFor } from '../forecasts/launch';
import { askingToLaunch, askingToUpdate } from '../guardrails/askings';
import { readRoom } from '../guardrails/headroom';
import { needsOf } from '../guardrails/verdict';
import { closePreviews } from './close';
import { findPreview } from './consent';
import { resolveUpdate } from './resolve';
import { storeUpdate } from './store';
import { listing, previewView } from './view';
import { changesNothing, wishOf } from './wish';

const RELAUNCH_NOTE =
  'What its failed launch has left is deleted first, unless it is up and would be made just as it is.';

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

/** Offline, since a change set for a new stack would leave an empty stack behind. */
async function previewLaunch(
  context: Context,
  name: string,
  request: PutEnvironment,
  failed: Present | undefined,
): Promise<Preview> {
  const kept = failed && isWaiting(failed.status) ? failed.version.number : undefined;
  const resolved = await resolveRequest(
    context,
    name,
    { ...request, version: request.version ?? kept },
    failed,
  );
  admitLaunch(resolved);
  const { target, version, compiled } = resolved;
  const { db, actor } = context;
  const owned = failed ?? { ownerId: actor.id };
  const work = launchWork(compiled);
  const planned =
    isBooked(failed, request) &&
    (await planFor(
      db,
      context,
      { ...resolved, ownerId: owned.ownerId, work },
      request,
      failed?.booking,
    ));
  const booking = failed?.status === 'scheduled' && failed.booking;
  const lease = leaseOfRequest(
    failed,
    booking ? termsOf(booking) : undefined,
    planned || undefined,
    resolved,
    request,
  );
  const room = planned ? undefined : await readRoom(context, target, resolved.footprint);
  const needs = await needsOf(db, askingToLaunch(db, owned, resolved, lease, room));
  const changes = compiled.stacks.flatMap(({ resources }) =>
    resources.map((each) => bareChange('add', each)),
  );
  const launch: Preview = {
    ...unstored(name, target.simulated, version),
    ...listing(changes, compiled.tasks),
    action: 'create',
    cost: costChangeOf(undefined, await estimateOf(db, resolved)),
    inputs: compiled.parameters
      .filter(({ given }) => given)
      .map(({ name, label, value }) => ({ name, label, before: null, after: value, note: null })),
    stacks: compiled.stacks.map(({ key }) => ({
      key: withinOf(key) ?? null,
      action: 'add',
      waitsFor: [],
    })),
    notes: [
      ...(failed && !isWaiting(failed.status) ? [RELAUNCH_NOTE] : []),
      ...(planned ? [bookedNote(planned)] : []),
      ...approvalNotes(needs),
    ],
    expectedSeconds: (await forecastFor(context, version, target, work)).seconds,
  };
  if (!booking || !planned) return launch;
  const wanted = {
    resolved,
    planned,
    leaseSeconds: lease.seconds,
    approvalNotes: approvalNotes(needs),
  };
  return { ...launch, ...(await previewRebooking(context, failed, booking, wanted)) };
}

function unstored(
  environment: string,
  simulated: boolean,
  { slug, number }: Version,
): Omit<Preview, 'action'> {
  return {
    ...{ environment, simulated, ...listing([], []) },
    id: null,
    status: 'ready',
    fingerprint: '',
    from: null,
    to: { blueprint: slug, version: number },
    ...{ inputs: [], unconfirmed: [], stacks: [], notes: [] },
    ...{ expectedSeconds: 0, cause: null, lostContact: null, lapsesAt: null },
  };
}
