import type { Process } from '@/lib/generated/prisma/client';
import type { Tx } from './client';

export const HEARTBEAT_EVERY_MS = 10_000;

/** Those that have missed no more than two heartbeats. */
export function liveProcesses(db: Tx): Promise<Process[]> {
  return db.$queryRaw<Process[]>`
    SELECT * FROM "Process" WHERE "seenAt" > now() - ${3 * HEARTBEAT_EVERY_MS} * interval '1 millisecond'
    ORDER BY host, id`;
}
