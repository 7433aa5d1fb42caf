import type { BookingPlan, BookingPlanRequest } from '@/lib/contracts/bookings';
import { LOCAL_TARGET } from '@/lib/contracts/targets';
import { contentsOf } from '../blueprints/contents';
import { requireVersion } from '../blueprints/versions';
import { requireDeveloper, type Context } from '../context';
import { requestedTarget } from '../environments/requested';
import { expectedResources } from '../forecasts/launch';
import { targetsOpenTo } from '../teams/visibility';
import { planFor } from './plan';

/** For a form, whose inputs may still be being typed. */
export async function planBooking(
  context: Context,
  slug: string,
  request: BookingPlanRequest,
): Promise<BookingPlan> {
  const { db, actor } = context;
  requireDeveloper(context, 'book environments');
  const version = await requireVersion(db, context, slug, request.version);
  const target = await requestedTarget(db, request.target ?? LOCAL_TARGET, targetsOpenTo(context));
  const work = expectedResources(await contentsOf(context, version), target, request.inputs);
  const { readyBy, startsAt, timeZone, days, note, lead } = await planFor(
    db,
    context,
    { target, version, work, ownerId: actor.id },
    request,
  );
  return {
    timeZone,
    note,
    repeat: days,
    readyBy: readyBy.toISOString(),
    startsAt: startsAt.toISOString(),
    hasRoomToRetry: Number(readyBy) - Number(startsAt) >= Math.floor(lead.fullMs),
  };
}
