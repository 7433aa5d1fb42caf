import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { canCancel, isRollingBack, isWaiting } from '@/lib/domain/lifecycle/status';
import { Refusal } from '@/lib/server/core/errors';
import { jsonColumn } from '@/lib/server/db/json-columns';
import type { Context } from '../context';
import { keepEnvironment } from '../teardown/keep';
import { startTeardown } from '../teardown/tear-down';
import { cancelUpdate } from '../updates/cancel';
import { cancelLaunch } from './cancel-launch';
import { changeEnvironment } from './locked';
import { latestJobOf } from './present';

/** Stops a launch or an update, or calls off a failed teardown. Asking again changes nothing. */
export function cancelJob(context: Context, ref: string): Promise<EnvironmentDetail> {
  return changeEnvironment(context, ref, async (tx, environment) => {
    if (isWaiting(environment.status)) return startTeardown(tx, context, environment, 'request');
    const job = await latestJobOf(tx, environment.id);
    if (job.cancelRequested) return;
    if (environment.status === 'delete_failed') return keepEnvironment(tx, context, environment);
    const facts = { ...job, cause: jsonColumn(job, 'cause') };
    if (!canCancel(facts)) {
      const state = isRollingBack(facts)
        ? 'has failed and is rolling back'
        : 'is not being launched or updated';
      throw new Refusal(
        'conflict',
        `The environment ${environment.name} ${state}, so there is nothing to cancel.`,
      );
    }
    return job.kind === 'launch'
      ? cancelLaunch(tx, context, environment, job)
      : cancelUpdate(tx, context, job, `The update was cancelled by ${context.actor.name}.`);
  });
}
