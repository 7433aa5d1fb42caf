import { withLogContext } from '@/lib/server/core/log-context';
import { choreSeconds, timed } from '@/lib/server/core/metrics';
import { repeat } from '@/lib/server/core/repeat';
import type { Runtime } from '@/lib/server/services/context';

import { lapseApprovals } from './approvals';
import { tendBookings } from './bookings';
import { runLaunchCheck } from './launch-checks';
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
  const every = (
    everyMs: number,
    chore: string,
    run: (runtime: Runtime) => Promise<boolean | void>,
  ) =>
    withLogContext({ chore }, () =>
      repeat({ everyMs, signal, onError }, async () => {
        while ((await timed(choreSeconds, { chore }, () => run(runtime))) && !signal.aborted);
      }),
    );
  return [
    every(1000, 'leases', enforceLeases),
    every(1000, 'bookings', tendBookings),
    every(1000, 'pools', tendPools),
    every(1000, 'outbox', () => outbox.send(signal)).then(outbox.idle),
    every(2000, 'leftovers', tendLeftovers),
    every(2000, 'schedules', followSchedules),
    every(2000, 'rehearsals', tendRehearsals),
    every(2000, 'launch-checks', () => runLaunchCheck(runtime, signal)),
    every(5000, 'restarted-databases', stopRestartedDatabases),
    every(5000, 'protection', applyProtections),
    every(5000, 'targets', sweepTargets),
    every(5000, 'pool-members', checkMembers),
    every(5000, 'previews', lapsePreviews),
    every(5000, 'approvals', lapseApprovals),
    every(5000, 'ledger', keepLedger),
  ];
}
