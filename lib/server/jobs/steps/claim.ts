import type { Prisma } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { databaseNow, later } from '@/lib/server/db/clock';
import { lockEnvironment } from '@/lib/server/db/locks';
import { CLAIM_MS, whileRenewing } from '../renewing';
import type { StepRun } from './step';

const lastChanges = new WeakMap<StepRun, Promise<unknown>>();

/**
 * Changes a step unless it has been cancelled or claimed since `run` read it, and then runs
 * `alsoWrite` in the same transaction. Says whether it did.
 */
export function changeStep(...[run, ...rest]: Parameters<typeof change>): Promise<boolean> {
  // A renewal can come in the middle of the work, and each change must see the last one's claim.
  const changing = (lastChanges.get(run) ?? Promise.resolve()).then(() => change(run, ...rest));
  lastChanges.set(
    run,
    changing.catch(() => {}),
  );
  return changing;
}

async function change(
  run: StepRun,
  changes: (now: Date) => Prisma.StepUpdateManyMutationInput,
  alsoWrite?: (tx: Tx, now: Date) => Promise<unknown>,
): Promise<boolean> {
  const { step, stack, runtime } = run;
  const changed = await runtime.db.$transaction(async (tx) => {
    await lockEnvironment(tx, stack.environmentId);
    const now = await databaseNow(tx);
    const { count } = await tx.step.updateMany({
      where: { id: step.id, claim: step.claim, status: { in: ['pending', 'running'] } },
      data: { ...changes(now), claim: step.claim + 1 },
    });
    if (count > 0) await alsoWrite?.(tx, now);
    return count > 0;
  });
  if (changed) step.claim += 1;
  return changed;
}

/** Takes the step, or renews the claim on it. */
export function claimStep(
  run: StepRun,
  alsoWrite?: (tx: Tx, now: Date) => Promise<unknown>,
): Promise<boolean> {
  return changeStep(
    run,
    (now) => ({ status: 'running', claimedUntil: later(now, CLAIM_MS) }),
    alsoWrite,
  );
}

/** Renews the claim for as long as work of many calls takes. Its signal aborts once the claim is lost. */
export function whileClaimed<T>(run: StepRun, work: (lost: AbortSignal) => Promise<T>): Promise<T> {
  return whileRenewing(run.runtime, () => claimStep(run), work);
}

/** Renews the claim just before a call, and notes from which event on its own can come. */
export function claimForCall(run: StepRun): Promise<boolean> {
  return claimStep(run, async (tx) => {
    const { lastEventId } = await tx.environment.findUniqueOrThrow({
      where: { id: run.stack.environmentId },
    });
    await tx.step.updateMany({
      where: { id: run.step.id, afterEventId: null },
      data: { afterEventId: lastEventId },
    });
  });
}
