import type { PutEnvironment } from '@/lib/contracts/environments';
import type { Preview } from '@/lib/contracts/updates';
import { approvalNotes } from '@/lib/domain/guardrails/approval';
import { withinOf } from '@/lib/domain/lifecycle/nested';
import { isWaiting } from '@/lib/domain/lifecycle/status';
import { launchWork } from '@/lib/domain/timeline/work';
import { bareChange } from '@/lib/domain/update/changes';
import { isBooked, planFor } from '../bookings/plan';
import { bookedNotes, previewRebooking } from '../bookings/preview';
import type { Context } from '../context';
import { costChangeOf } from '../cost/change';
import { estimateOf } from '../cost/estimate';
import { admitLaunch } from '../environments/admit';
import type { Present } from '../environments/present';
import { askedBefore, leaseOfRequest, withKeptVersion } from '../environments/request-launch';
import { resolveRequest } from '../environments/resolve-request';
import { forecastFor } from '../forecasts/launch';
import { askingToLaunch } from '../guardrails/askings';
import { readRoom } from '../guardrails/headroom';
import { needsOf } from '../guardrails/verdict';
import { unstored } from './unstored';
import { listing } from './view';

const RELAUNCH_NOTE =
  'What its failed launch has left is deleted first, unless it is up and would be made just as it is.';

/** Offline, since a change set for a new stack would leave an empty stack behind. */
export async function previewLaunch(
  context: Context,
  name: string,
  request: PutEnvironment,
  present: Present | undefined,
): Promise<Preview> {
  const resolved = await resolveRequest(context, name, withKeptVersion(request, present), present);
  admitLaunch(resolved);
  const { target, version, compiled } = resolved;
  const { db, actor } = context;
  const owned = present ?? { ownerId: actor.id };
  const work = launchWork(compiled);
  const planned = isBooked(present, request)
    ? await planFor(
        db,
        context,
        { ...resolved, ownerId: owned.ownerId, work },
        request,
        present?.booking,
      )
    : undefined;
  const earlier = present && (await askedBefore(db, present));
  const lease = leaseOfRequest(present, earlier?.terms, planned, resolved, request);
  async function judge(): Promise<string[]> {
    const room = planned ? undefined : await readRoom(context, target, resolved.footprint);
    return approvalNotes(await needsOf(db, askingToLaunch(db, owned, resolved, lease, room)));
  }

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
    expectedSeconds: (await forecastFor(context, version, target, work)).seconds,
  };
  if (planned && present?.booking && present.status === 'scheduled') {
    const wanted = { resolved, planned, leaseSeconds: lease.seconds, judge };
    return { ...launch, ...(await previewRebooking(context, present, present.booking, wanted)) };
  }
  return {
    ...launch,
    notes: [
      ...(present && !isWaiting(present.status) ? [RELAUNCH_NOTE] : []),
      ...(planned ? bookedNotes(planned) : []),
      ...(await judge()),
    ],
  };
}
