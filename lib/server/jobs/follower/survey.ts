import { isAwsFailure, isRefused } from '@/lib/server/aws/failure';
import { databaseNow, later } from '@/lib/server/db/clock';
import type { Runtime } from '@/lib/server/services/context';
import { FOLLOWED_STEP } from './queue';
import { STATUS_CHECK_MS } from './read-stack';

/** Far enough in the past to come before every read that is merely overdue. */
const HEAD_START_MS = 3_600_000;

/**
 * Lists the stacks in progress, and moves ours that are not among them to the front of the
 * queue. Absence proves nothing: it only prompts a read.
 */
export async function surveyStacks({ db, aws, log }: Runtime, targetId: string): Promise<void> {
  const target = await db.target.findUniqueOrThrow({ where: { id: targetId } });
  const startedAt = await databaseNow(db);
  const inProgress = await aws
    .cloudOf(target)
    .listStacksInProgress()
    .catch((error: unknown) => {
      if (!isAwsFailure(error)) throw error;
      // Each stack's own read still comes, and reports any other trouble.
      if (isRefused(error))
        log.warn(
          { err: error, target: target.name },
          'ListStacks was refused, so ends are seen late',
        );
    });
  if (!inProgress) return;

  const followed = {
    environment: { target: { scope: target.scope } },
    steps: { some: FOLLOWED_STEP },
  };
  // The list has just told their status.
  await db.stack.updateMany({
    where: {
      ...followed,
      arn: { in: [...inProgress] },
      statusCheckAt: { lt: later(startedAt, STATUS_CHECK_MS / 3) },
    },
    data: { statusCheckAt: later(startedAt, STATUS_CHECK_MS) },
  });
  await db.stack.updateMany({
    where: {
      ...followed,
      arn: { notIn: [...inProgress] },
      lastReadAt: { lt: startedAt },
      nextReadAt: { gt: later(startedAt, -HEAD_START_MS / 2) },
      readFailures: 0,
    },
    data: { nextReadAt: later(startedAt, -HEAD_START_MS), statusCheckAt: startedAt },
  });
}
