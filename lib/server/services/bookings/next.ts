import { skippedNotice } from '@/lib/domain/bookings/wording';
import type { Booking } from '@/lib/generated/prisma/client';
import { asActor } from '@/lib/server/core/actor';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { later } from '@/lib/server/db/clock';
import { jsonColumn } from '@/lib/server/db/json-columns';
import type { Locked } from '../environments/locked';
import { addStandInJob } from '../environments/waiting';
import { tellOwner } from '../notifications/tell';
import { auditedTime, nextOf, termsOf } from './rows';

/** In the transaction that frees its name, so that neither the name nor the quota is lost in between. */
export async function bookNext(
  tx: Tx,
  former: Locked,
  booking: Booking,
  lostDays = 0,
): Promise<void> {
  const { id: formerId, name, ownerId, targetId, now } = former;
  const { revisionId, timeOfDay, timeZone, days, approvedRules } = booking;
  const next = nextOf(booking, now);
  if (!next) return;
  const { at: readyBy, note } = next;
  const startsAt = later(readyBy, Number(booking.startsAt) - Number(booking.readyBy));
  const id = newId('env');
  const { options, ...lease } = termsOf(booking);
  await tx.environment.createMany({
    data: { id, name, ownerId, targetId, status: 'scheduled', desiredRevisionId: revisionId },
  });
  await tx.booking.createMany({
    data: {
      ...{
        environmentId: id,
        revisionId,
        readyBy,
        startsAt,
        timeZone,
        timeOfDay,
        days,
        note,
        approvedRules,
      },
      terms: { ...lease, options: { rollback: options?.rollback } },
      lostDays,
      slotAt: readyBy,
      dueAt: now,
    },
  });
  await tx.booking.updateMany({ where: { environmentId: formerId }, data: { days: [] } });
  const shares = await tx.share.findMany({ where: { environmentId: formerId } });
  await tx.share.createMany({
    data: shares.map((share) => ({ ...share, id: newId('shr'), environmentId: id })),
  });

  const revision = await tx.revision.findUniqueOrThrow({ where: { id: revisionId } });
  const progressTotal = jsonColumn(revision, 'compiled').flatMap(
    ({ resources }) => resources,
  ).length;
  await addStandInJob(tx, id, {
    requestedById: ownerId,
    versionId: revision.versionId,
    progressTotal,
  });
  const system = await tx.principal.findFirstOrThrow({ where: { kind: 'system' } });
  await recordAudit(
    tx,
    asActor(system, 'system'),
    'environment.book',
    { id, name },
    {
      before: null,
      after: auditedTime({ readyBy, timeZone, days }),
      repeats: formerId,
    },
  );

  const passed = daysBefore(booking, readyBy);
  const [first, last] = [passed[0], passed.at(-1)];
  if (first && last)
    await tellOwner(
      tx,
      former,
      skippedNotice({ id, name }, { first, last, next: readyBy, timeZone }),
    );
}

/** Those of its series after its own, and before `end`. */
function daysBefore(booking: Booking, end: Date): Date[] {
  const days: Date[] = [];
  for (
    let day = nextOf(booking, booking.readyBy);
    day && day.at < end;
    day = nextOf(booking, day.at)
  )
    days.push(day.at);
  return days;
}
