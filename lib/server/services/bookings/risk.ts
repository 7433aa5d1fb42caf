import { lateNotice } from '@/lib/domain/bookings/wording';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import type { Locked } from '../environments/locked';
import { tellOwner } from '../notifications/tell';

/** Tells the owner the first time, and again only once it is lost. Needs the row lock. */
export async function flagRisk(
  tx: Tx,
  environment: Locked,
  risk: string,
  { isLost = false } = {},
): Promise<void> {
  const where = { environmentId: environment.id };
  const booking = await tx.booking.findUnique({ where });
  if (!booking || booking.risk === risk) return;
  await tx.booking.updateMany({ where, data: { risk } });
  await announceChange(tx, environment.id);
  if (!booking.risk || isLost)
    await tellOwner(tx, environment, lateNotice(environment, booking, risk, isLost));
}
