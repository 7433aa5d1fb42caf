import { stackCause } from '@/lib/domain/lifecycle/cause';
import { isActiveJob } from '@/lib/domain/lifecycle/status';
import { ACTIVE_STATUSES, deletionOf, undeleted } from '@/lib/domain/rehearsal/run';
import type { Job } from '@/lib/generated/prisma/client';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import type { Context } from '../context';
import { lockAndRead, type Locked } from '../environments/locked';
import { protectionOf, startTeardown, whyInUse } from '../teardown/tear-down';
import { lineView, receiptInclude } from '../teardown/view';
import { conclude, type Findings } from './conclude';
import { launchResult } from './launch-result';
import { lockWithSource, readRun, type Run } from './rows';

const MOST_LEFTOVERS = 200;

/** Takes a run that has launched one step on, by what its environment's rows say. */
export async function followRun(context: Context, { id, blueprint }: Run): Promise<void> {
  await context.db.$transaction(async (tx) => {
    await lockWithSource(tx, blueprint.slug);
    const run = await readRun(tx, id);
    if (!ACTIVE_STATUSES.includes(run.status) || !run.environmentId) return;
    const environment = await lockAndRead(tx, run.environmentId);
    const jobs = await tx.job.findMany({
      where: { environmentId: environment.id },
      orderBy: { number: 'asc' },
    });
    const [launch] = jobs;
    const teardown = jobs.findLast(({ kind }) => kind === 'teardown');

    if (
      environment.ownerId !== context.actor.id ||
      (environment.status === 'deleted' && !teardown)
    ) {
      const note = 'An admin has handed over or released its environment.';
      return conclude(tx, context, run, { isCancelled: true, note });
    }
    if (run.status === 'launching' && launch) {
      const { expiresAt, now } = environment;
      const isOverdue = teardown ? teardown.trigger === 'expiry' : !!expiresAt && expiresAt <= now;
      if (isActiveJob(launch) && !isOverdue && !run.isCancelled) return;
      const result = await launchResult(tx, environment, launch, isOverdue);
      const note = run.note ?? (result.isCancelled ? 'Its launch was stopped.' : null);
      await tx.rehearsal.updateMany({
        where: { id },
        data: { ...result, note, status: 'tearing_down' },
      });
      if (teardown) return;
    }
    if (!teardown) return tearDown(tx, context, run, environment);
    if (!isActiveJob(teardown))
      await conclude(tx, context, run, await readReceipt(tx, run, teardown));
  });
}

/** It waits for an admin who has protected the environment to look into it. */
async function tearDown(tx: Tx, context: Context, run: Run, environment: Locked): Promise<void> {
  const obstacle = environment.protected
    ? protectionOf(environment)
    : (await whyInUse(tx, context, environment)) &&
      'Another environment uses its outputs, and must be torn down first.';
  if (!obstacle) await startTeardown(tx, context, environment, 'request');
  await tx.rehearsal.updateMany({
    where: { id: run.id, isCancelled: false },
    data: { note: obstacle || null },
  });
}

async function readReceipt(tx: Tx, run: Run, teardown: Job): Promise<Findings> {
  const where = { environmentId: teardown.environmentId };
  const receipt = (await tx.receiptLine.findMany({ where, ...receiptInclude })).map(lineView);
  const deletion = deletionOf(teardown.status === 'succeeded', receipt);
  const leftovers = receipt.filter(({ outcome }) => outcome !== 'deleted').slice(0, MOST_LEFTOVERS);
  if (deletion !== 'failed' || run.failedAt) return { deletion, leftovers };

  const [left] = undeleted(receipt);
  const cause = jsonColumn(teardown, 'cause') ?? {
    ...stackCause(left?.stack ?? '', left?.note ?? 'The teardown did not finish.'),
    ...(left && { within: left.within, logicalId: left.logicalId }),
    resourceType: left?.resourceType ?? null,
  };
  return { deletion, leftovers, failedAt: 'teardown', cause };
}
