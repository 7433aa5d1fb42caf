import { FUNCTION, LOG_GROUP, type Outcome } from '@/lib/domain/teardown/receipt';

export const REHEARSAL_STATUSES = [
  'queued',
  'launching',
  'tearing_down',
  'passed',
  'failed',
  'cancelled',
] as const;
export type RehearsalStatus = (typeof REHEARSAL_STATUSES)[number];

export const ACTIVE_STATUSES: RehearsalStatus[] = ['launching', 'tearing_down'];
export const OPEN_STATUSES: RehearsalStatus[] = ['queued', ...ACTIVE_STATUSES];

export const REHEARSAL_TRIGGERS = ['publish', 'nightly', 'request'] as const;

/** Where a run can fail. At `start` it was refused, and nothing was launched. */
export const STAGES = ['start', 'launch', 'teardown'] as const;
export type Stage = (typeof STAGES)[number];

export const DELETIONS = ['clean', 'leaves', 'failed'] as const;
export type Deletion = (typeof DELETIONS)[number];

export function isOpen({ status }: { status: RehearsalStatus }): boolean {
  return OPEN_STATUSES.includes(status);
}

/** A simulated pass says nothing of AWS, so it counts only where the simulator is all that is asked. */
export function passCounts(run: { simulated: boolean }, asked: { simulated: boolean }): boolean {
  return asked.simulated || !run.simulated;
}

interface Line {
  stack: string;
  logicalId: string;
  resourceType: string;
  outcome: Outcome;
}

/** What should have gone and has not. A function's own log group was never the stack's to delete. */
export function undeleted<Each extends Line>(receipt: readonly Each[]): Each[] {
  const isOwnLog = ({ stack, logicalId, resourceType }: Line) =>
    resourceType === LOG_GROUP &&
    receipt.some(
      (other) =>
        other.resourceType === FUNCTION && other.stack === stack && other.logicalId === logicalId,
    );
  return receipt.filter((line) => line.outcome === 'remaining' && !isOwnLog(line));
}

export function deletionOf(isDeleted: boolean, receipt: readonly Line[]): Deletion {
  if (!isDeleted || undeleted(receipt).length > 0) return 'failed';
  return receipt.every(({ outcome }) => outcome === 'deleted') ? 'clean' : 'leaves';
}
