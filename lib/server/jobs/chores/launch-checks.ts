import { MINUTE_MS } from '@/lib/domain/duration';
import type { LaunchCheck, Prisma } from '@/lib/generated/prisma/client';
import { isAwsFailure } from '@/lib/server/aws/failure';
import { repeat } from '@/lib/server/core/repeat';
import { databaseNow, later } from '@/lib/server/db/clock';
import type { Runtime } from '@/lib/server/services/context';
import { Bench } from '../launch-check/bench';
import { cleanUp } from '../launch-check/clean-up';
import { experiment } from '../launch-check/experiment';

/** Longer than a call to AWS can take, so that a dead worker's last one has landed by then. */
const CLAIM_MS = 20_000;
const RUN_LIMIT_MS = 20 * MINUTE_MS;

/** Runs one launch check to its end. Of one that another worker began, it only deletes the stacks. */
export async function runLaunchCheck(runtime: Runtime, stopping: AbortSignal): Promise<void> {
  const { db, log } = runtime;
  const [check] = await db.$queryRaw<LaunchCheck[]>`
    UPDATE "LaunchCheck" SET claims = claims + 1, "claimedUntil" = now() + ${CLAIM_MS} * interval '1 millisecond'
    WHERE id = (
      SELECT id FROM "LaunchCheck" WHERE "finishedAt" IS NULL AND coalesce("claimedUntil" < now(), true)
      ORDER BY "createdAt" LIMIT 1 FOR UPDATE SKIP LOCKED
    ) RETURNING *`;
  if (!check) return;
  const target = await db.target.findUniqueOrThrow({ where: { id: check.targetId } });
  const halted = new AbortController();
  const released = new AbortController();
  const holding = AbortSignal.any([stopping, released.signal]);
  const bench = new Bench(runtime, check, target, AbortSignal.any([holding, halted.signal]));

  async function save(data: Prisma.LaunchCheckUpdateManyMutationInput = {}) {
    const [row] = await db.launchCheck.updateManyAndReturn({
      where: { id: check?.id, claims: check?.claims },
      data: { ...data, claimedUntil: later(await databaseNow(db), CLAIM_MS) },
    });
    if (!row) released.abort();
    if (row?.stopRequested) halted.abort();
  }
  const onError = (error: unknown) => log.warn({ err: error }, 'A launch check was not saved');
  const renewing = repeat({ everyMs: 500, signal: holding, onError }, () =>
    save({ results: bench.results }),
  );
  const limit = setTimeout(() => halted.abort(TOO_LONG), RUN_LIMIT_MS);

  try {
    const error = check.claims > 1 ? interruption(check) : await attempt(bench);
    if (holding.aborted) return;
    await save({ results: bench.results, error, cleaningUp: true });
    const mayHaveStacks = check.claims > 1 || bench.hasCreated;
    const remaining = mayHaveStacks ? await cleanUp(bench.under(holding)) : [];
    if (!holding.aborted) await save({ remaining, finishedAt: await databaseNow(db) });
  } finally {
    clearTimeout(limit);
    released.abort();
    await renewing;
  }
}

const TOO_LONG = `The check was still running after ${RUN_LIMIT_MS / MINUTE_MS} minutes.`;

function interruption({ cleaningUp, stopRequested, error }: LaunchCheck): string | null {
  return cleaningUp || stopRequested ? error : 'Its worker stopped midway, so run it again.';
}

/** Gives what went wrong, if anything did. */
async function attempt(bench: Bench): Promise<string | null> {
  try {
    await experiment(bench);
  } catch (error) {
    if (isAwsFailure(error)) return error.details.forAdmins ?? error.message;
    if (!bench.signal.aborted) {
      bench.runtime.log.error({ err: error }, 'A launch check failed');
      return 'Something went wrong in the portal. Its log has the details.';
    }
  }
  return bench.signal.reason === TOO_LONG ? TOO_LONG : null;
}
