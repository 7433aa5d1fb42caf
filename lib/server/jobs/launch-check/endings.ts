import type { StageId } from '@/lib/domain/check-up/launch-check';
import { isCancellation, isFailure } from '@/lib/domain/lifecycle/stack-status';
import type { StackEvent } from '@/lib/server/aws/types';
import type { Bench } from './bench';
import { CULPRIT } from './templates';

const EXPECTED: Record<StageId, { status: string; culprit?: string }> = {
  launch: { status: 'CREATE_COMPLETE' },
  update: { status: 'UPDATE_COMPLETE' },
  failed_update: { status: 'UPDATE_ROLLBACK_COMPLETE', culprit: CULPRIT },
  failed_launch: { status: 'ROLLBACK_COMPLETE', culprit: CULPRIT },
  teardown: { status: 'DELETE_COMPLETE' },
};

interface Outcome {
  status: string;
  events: StackEvent[];
}

/** `also` has what else must be so, each under the sentence that says it is not. */
export function judgeStage(
  bench: Bench,
  id: StageId,
  outcome: Outcome,
  also: Record<string, boolean>,
): void {
  const { status, culprit } = EXPECTED[id];
  const faults = Object.keys(also).filter((fault) => !also[fault]);
  const hasEndedSo = outcome.status === status && causeOf(outcome)?.logicalId === culprit;
  bench.judge(id, hasEndedSo && faults.length === 0, [...faults, endingOf(outcome)].join(' '));
}

function causeOf({ events }: Outcome): StackEvent | undefined {
  return events.find(({ status, reason }) => isFailure(status) && !isCancellation(status, reason));
}

export function endingOf(outcome: Outcome): string {
  const cause = causeOf(outcome);
  const why = cause ? ` ${cause.logicalId} failed: ${cause.reason}` : '';
  return `It ended in ${outcome.status}.${why}`;
}

/** A job knows its own operation by the token on the stack's first and last event. */
export function isStampedWith(token: string, { events }: Outcome): boolean {
  const own = events.filter(({ stackLevel }) => stackLevel);
  return [own[0], own.at(-1)].every((event) => event?.token === token);
}
