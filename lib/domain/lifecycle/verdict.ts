import { DAY_MS } from '@/lib/domain/duration';
import type { StackEventFacts } from './stack';
import { isInProgress, STUCK_STATUS } from './stack-status';

type StackLevelEvent = Pick<StackEventFacts, 'status' | 'token'>;

export type CreateVerdict = 'running' | 'succeeded' | 'failed' | 'deleted';
export type DeleteVerdict = 'not_seen' | 'running' | 'succeeded' | 'failed';

/**
 * How a stack's creation went, from the stack's own events, oldest first. The creation is the
 * stack's first operation, so the first settled status is its outcome, whatever happened since.
 */
export function judgeCreate(
  events: readonly StackLevelEvent[],
  status: string | null,
): CreateVerdict {
  const statuses = [...events.map((event) => event.status), status ?? 'CREATE_IN_PROGRESS'];
  const outcome = statuses.find((each) => !isInProgress(each));
  if (!outcome || status === 'DELETE_IN_PROGRESS') return 'running';
  if (outcome.startsWith('DELETE_')) return 'deleted';
  if (outcome !== 'CREATE_COMPLETE') return 'failed';
  return status?.startsWith('DELETE_') ? 'deleted' : 'succeeded';
}

export interface Attempt {
  /** The status with which the operation opens. */
  opening: string;
  token: string;
  /** Whether this cloud puts request tokens on events. AWS does, and some emulators do not. */
  stampsTokens: boolean;
}

/** The events of one call, out of those stored since just before it was sent. */
export function eventsOfAttempt<Event extends StackLevelEvent>(
  eventsSinceCall: readonly Event[],
  { opening, token, stampsTokens }: Attempt,
): Event[] {
  const start = eventsSinceCall.findIndex((event) =>
    stampsTokens ? event.token === token : event.status === opening,
  );
  return start < 0 ? [] : eventsSinceCall.slice(start);
}

export type UpdateVerdict =
  'not_seen' | 'running' | 'succeeded' | 'rolled_back' | 'stuck' | 'deleted';

/** From the stack's own events of one update or one continued rollback. The first end counts. */
export function judgeUpdate(
  ownEvents: readonly StackLevelEvent[],
  status: string | null,
): UpdateVerdict {
  // Rollback is always on, so one follows an UPDATE_FAILED.
  const end = ownEvents.find(
    (event) => !isInProgress(event.status) && event.status !== 'UPDATE_FAILED',
  )?.status;
  if (end === 'UPDATE_COMPLETE') return 'succeeded';
  if (end === STUCK_STATUS) return 'stuck';
  if ([end, status].some((each) => each === 'DELETE_COMPLETE' || each === 'DELETE_FAILED'))
    return 'deleted';
  if (end) return 'rolled_back';
  return ownEvents.length > 0 ? 'running' : 'not_seen';
}

/** A refused delete need not end in DELETE_FAILED: the stack can just return to its old status. */
export function judgeDelete(
  ownEvents: readonly StackLevelEvent[],
  status: string | null,
): DeleteVerdict {
  // The events may have been read a moment after the status, and so be ahead of it.
  const statuses = [status, ...ownEvents.map((event) => event.status)];
  if (statuses.includes('DELETE_COMPLETE')) return 'succeeded';
  if (ownEvents.length === 0) return 'not_seen';
  return ownEvents.some((event) => !isInProgress(event.status)) ? 'failed' : 'running';
}

/**
 * Whether a status from DescribeStacks may stand in for events that never came. Such a read can
 * be stale, so it counts only where the stack cannot have had that status before.
 */
export function canTrustStatus(described: string, known: string | null): boolean {
  const creating = [null, 'CREATE_IN_PROGRESS', 'ROLLBACK_IN_PROGRESS'].includes(known);
  return described === 'DELETE_COMPLETE' || (creating && !isInProgress(described));
}

/** Reads are eventually consistent, so a new stack can seem not to exist for a while. */
const NEW_STACK_MS = 60_000;
/** AWS answers for a deleted stack's id this long. An emulator can forget at any time. */
const REMEMBERED_MS = 90 * DAY_MS;

/** What it means when a stack's own id is said not to exist. */
export function judgeMissing(stack: {
  ageMs: number;
  seenBefore: boolean;
  realAws: boolean;
}): 'not_yet' | 'implausible' | 'gone' {
  if (!stack.seenBefore && stack.ageMs < NEW_STACK_MS) return 'not_yet';
  return stack.realAws && stack.ageMs < REMEMBERED_MS ? 'implausible' : 'gone';
}
