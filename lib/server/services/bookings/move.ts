import { isDeepStrictEqual } from 'node:util';
import type { Timing } from '@/lib/contracts/bookings';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { isWaiting } from '@/lib/domain/lifecycle/status';
import type { Booking } from '@/lib/generated/prisma/client';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import type { Context } from '../context';
import { changeEnvironment, type Locked } from '../environments/locked';
import { startTeardown } from '../teardown/tear-down';
import { workOfRevision } from './lead';
import { addsDays, checkLease, planFor, type Planned } from './plan';
import { auditedTime, termsOf, timeColumns } from './rows';

export function moveBooking(
  context: Context,
  ref: string,
  timing: Timing,
): Promise<EnvironmentDetail> {
  return changeEnvironment(context, ref, async (tx, environment) => {
    const { name, status } = environment;
    const booking = await requireBooking(tx, environment);
    if (!isWaiting(status) && (timing.readyBy ?? timing.timeZone) !== undefined)
      throw new Refusal(
        'conflict',
        `The launch of ${name} has started, so its time cannot be moved.${booking.days.length > 0 ? ' The next one can be, once this one is gone.' : ''}`,
      );

    const launchable = { ...environment, work: await workOfRevision(tx, booking.revisionId) };
    const planned = await planFor(tx, context, launchable, timing, booking);
    if (addsDays(booking, planned)) {
      if (status === 'deleting')
        throw new Refusal('conflict', `${name} is being torn down, so book it anew.`);
      if (status === 'pending_approval' || booking.approvedRules.length > 0)
        throw new Refusal(
          'conflict',
          'More days need a new yes, so ask for the launch again with those days.',
        );
      checkLease(planned, termsOf(booking).seconds);
    }
    await moveTo(tx, context, environment, booking, planned);
  });
}

/** Says whether that changes anything. Needs the row lock. */
export async function moveTo(
  tx: Tx,
  { actor }: Context,
  environment: Pick<Locked, 'id' | 'name' | 'status'>,
  booking: Booking,
  planned: Planned,
): Promise<boolean> {
  const before = auditedTime(booking);
  const after = auditedTime(planned);
  if (isDeepStrictEqual(before, after)) return false;
  await tx.booking.updateMany({
    where: { environmentId: environment.id },
    data: isWaiting(environment.status) ? timeColumns(planned) : { days: planned.days },
  });
  await announceChange(tx, environment.id);
  await recordAudit(tx, actor, 'environment.move_booking', environment, { before, after });
  return true;
}

/** Asking again changes nothing. */
export function cancelBooking(context: Context, ref: string): Promise<EnvironmentDetail> {
  return changeEnvironment(context, ref, async (tx, environment) => {
    const { id, status } = environment;
    if (status === 'deleted') return;
    const booking = await requireBooking(tx, environment);
    if (isWaiting(status)) return startTeardown(tx, context, environment, 'request');
    if (booking.days.length === 0) return;
    await tx.booking.updateMany({ where: { environmentId: id }, data: { days: [] } });
    await announceChange(tx, id);
    await recordAudit(tx, context.actor, 'environment.move_booking', environment, {
      before: auditedTime(booking),
      after: auditedTime({ ...booking, days: [] }),
    });
  });
}

async function requireBooking(tx: Tx, { id, name, status }: Locked): Promise<Booking> {
  const booking = await tx.booking.findUnique({ where: { environmentId: id } });
  if (booking && status !== 'deleted') return booking;
  throw new Refusal(
    'conflict',
    `The environment ${name} ${status === 'deleted' ? 'is deleted' : 'was not booked'}.`,
  );
}
