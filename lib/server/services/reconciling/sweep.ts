import { TAG_KEYS } from '@/lib/domain/lifecycle/stack';
import type { Target } from '@/lib/generated/prisma/client';
import { isAwsFailure } from '@/lib/server/aws/failure';
import type { StackDescription } from '@/lib/server/aws/types';
import { databaseNow, later } from '@/lib/server/db/clock';
import { systemContext, type Runtime } from '../context';
import { correctStatuses } from './correct';
import { findImports } from './imports';
import { recordStrays } from './strays';

export const SWEEP_TARGETS_EVERY_MS = 60_000;

/** Compares a target's stacks with the database. Safe to call at any time, from many processes. */
export async function sweepTarget(runtime: Runtime, target: Target): Promise<void> {
  const { db, aws, installation } = runtime;
  const context = await systemContext(runtime);
  const startedAt = await databaseNow(db);
  let error = null;
  try {
    const listed = new Map<string, StackDescription>();
    for await (const stack of aws.cloudOf(target).describeAllStacks()) {
      if (!stack.isNested && stack.status !== 'DELETE_COMPLETE') listed.set(stack.arn, stack);
    }
    // A launch check deletes its own stacks. Any that outlives it is a stray.
    const checks = await db.launchCheck.findMany({
      where: { OR: [{ finishedAt: null }, { finishedAt: { gte: startedAt } }] },
    });
    // An adopted stack has none of our tags.
    const tagged = [...listed.values()].filter(
      ({ tags }) =>
        tags[TAG_KEYS.installation] === installation.id &&
        !checks.some(({ id }) => id === tags[TAG_KEYS.environment]),
    );
    await correctStatuses(context, target, listed, startedAt);
    await recordStrays(context, target, tagged);
    await findImports(context, target, startedAt);
  } catch (thrown) {
    if (!isAwsFailure(thrown)) throw thrown;
    error = thrown.message;
  }
  const endedAt = await databaseNow(db);
  const outcome = {
    error,
    dueAt: later(endedAt, SWEEP_TARGETS_EVERY_MS),
    ...(!error && { endedAt }),
  };
  await db.sweep.upsert({
    where: { targetId: target.id },
    create: { targetId: target.id, ...outcome },
    update: outcome,
  });
}
