import { DAY } from '@/lib/domain/typed-time';
import type { Booking } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { later } from '@/lib/server/db/clock';
import type { Context } from '../context';
import type { Locked } from '../environments/locked';
import { startTeardown } from '../teardown/tear-down';
import { bookNext } from './next';
import { flagRisk } from './risk';
import { termsOf } from './rows';

const MOST_LOST_DAYS = 3;

/** Whether even its lease would have ended by now. */
export function isOver(booking: Booking, now: Date): boolean {
  return later(booking.readyBy, (termsOf(booking).seconds ?? DAY) * 1000) < now;
}

/** Drops a day that was never launched. Its series goes on, if that has its yes and is not failing every day. */
export async function giveUp(
  tx: Tx,
  system: Context,
  environment: Locked,
  booking: Booking,
): Promise<void> {
  const lostDays = booking.lostDays + 1;
  const goesOn = environment.status === 'scheduled' && lostDays < MOST_LOST_DAYS;
  const words = [
    'Its time passed before it could be launched.',
    booking.risk,
    booking.days.length > 0 && !goesOn && 'It is not repeated any more.',
  ];
  await flagRisk(tx, environment, words.filter(Boolean).join(' '), { isLost: true });
  await startTeardown(tx, system, environment, 'expiry');
  if (goesOn) await bookNext(tx, environment, booking, lostDays);
}
