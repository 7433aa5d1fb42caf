import { repeat } from '@/lib/server/core/repeat';
import type { Runtime } from '@/lib/server/services/context';

import { lapseApprovals } from './approvals';
import { tendBookings } from './bookings';
import { enforceLeases } from './leases';
import { keepLedger } from './ledger';
import { tendLeftovers } from './leftovers';
import { createOutbox } from './outbox';
import { checkMembers } from './pool-health';
import { tendPools } from './pools';
import { lapsePreviews } from './previews';
import { applyProtections } from './protection';
import { tendRehearsals } from './rehearsals';
import { stopRestartedDatabases } from './restarted-databases';
import { followSchedules } from './schedules';
import { sweepTargets } from './targets';

/** Starts the loops that act on the clock. Each has its own, so that a slow one delays no other. */
export function startChores(
  runtime: Runtime,
  signal: AbortSignal,
  onError: (error: unknown) => void,
): Promise<unknown>[] {
  const outbox = createOutbox(runtime);
  /** A chore that gives `true` has more to do at once. */
  const every = (everyMs: number, chore: (runtime: Runtime) => Promise<boolean | void>) =>
    repeat({ everyMs, signal, onError }, async () => {
      while ((await chore(runtime)) && !signal.aborted);
    });
  return [
    every(1000, enforceLeases),
    every(1000, tendBookings),
    every(1000, tendPools),
    every(1000, () => outbox.send(signal)).then(outbox.idle),
    every(2000, tendLeftovers),
    every(2000, followSchedules),
    every(2000, tendRehearsals),
    every(5000, stopRestartedDatabases),
    every(5000, applyProtections),
    every(5000, sweepTargets),
    every(5000, checkMembers),
    every(5000, lapsePreviews),
    every(5000, lapseApprovals),
    every(5000, keepLedger),
  ];
}
