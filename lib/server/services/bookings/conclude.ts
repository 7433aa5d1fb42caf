import type { Job } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import type { Locked } from '../environments/locked';
import { bookNext } from './next';

/** What the end of a job means for its environment's booking. Says whether it will be tried again. */
export async function concludeBooking(tx: Tx, job: Job, environment: Locked): Promise<boolean> {
  const { id: environmentId, status, now } = environment;
  const where = { environmentId };
  const booking = await tx.booking.findUnique({ where });
  if (!booking) return false;
  if (status === 'deleted') await bookNext(tx, environment, booking);
  if (booking.readyAt) return false;

  const retries =
    job.kind === 'launch' && job.status === 'failed' && job.number === 1 && !job.cancelRequested;
  await tx.booking.updateMany({
    where,
    data: { dueAt: retries ? now : null, ...(status === 'ready' && { readyAt: now, risk: null }) },
  });
  return retries;
}

export async function isSecondAttempt(
  tx: Tx,
  { environmentId, kind, number }: Job,
): Promise<boolean> {
  return (
    kind === 'launch' &&
    number === 2 &&
    (await tx.booking.count({ where: { environmentId, attempts: 2 } })) > 0
  );
}
