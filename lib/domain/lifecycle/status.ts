import { isTaskType } from '@/lib/domain/hosts/task';
import { isDeployed } from './stack';
import { STUCK_STATUS } from './stack-status';

export const ENVIRONMENT_STATUSES = [
  'pending_approval',
  'scheduled',
  'launching',
  'ready',
  'updating',
  'asleep',
  'failed',
  'deleting',
  'delete_failed',
  'deleted',
] as const;
export type EnvironmentStatus = (typeof ENVIRONMENT_STATUSES)[number];

export const JOB_STATUSES = [
  'queued',
  'running',
  'awaiting_confirmation',
  'succeeded',
  'failed',
  'cancelled',
] as const;
export type JobStatus = (typeof JOB_STATUSES)[number];

export const JOB_KINDS = [
  'launch',
  'teardown',
  'sleep',
  'wake',
  'update',
  'rollback',
  'adopt',
  'action',
] as const;
export type JobKind = (typeof JOB_KINDS)[number];

/** What starts a job. `outside` follows what was done outside the portal. */
export const TRIGGERS = ['request', 'expiry', 'schedule', 'outside'] as const;
export type Trigger = (typeof TRIGGERS)[number];

export const ACTIVE_JOB_STATUSES: JobStatus[] = ['queued', 'running', 'awaiting_confirmation'];

export function isActiveJob(job: { status: JobStatus }): boolean {
  return ACTIVE_JOB_STATUSES.includes(job.status);
}

/** What each kind of job makes of its environment, while it runs and when it ends. */
export const STATUS_BY_JOB = {
  launch: { running: 'launching', succeeded: 'ready', failed: 'failed' },
  teardown: { running: 'deleting', succeeded: 'deleted', failed: 'delete_failed' },
  // What is only partly asleep still costs money, and what is partly awake is of no use.
  sleep: { running: 'updating', succeeded: 'asleep', failed: 'ready' },
  wake: { running: 'updating', succeeded: 'ready', failed: 'asleep' },
  // These four can also leave it as it was, which `statusAfterChange` decides.
  update: { running: 'updating', succeeded: 'ready', failed: 'ready' },
  rollback: { running: 'updating', succeeded: 'ready', failed: 'failed' },
  adopt: { running: 'updating', succeeded: 'ready', failed: 'ready' },
  action: { running: 'updating', succeeded: 'ready', failed: 'ready' },
} as const satisfies Record<JobKind, Record<string, EnvironmentStatus>>;

/** How a job and its environment stand once no more of its steps can run. */
export function endingOf(
  { kind, cancelRequested }: { kind: JobKind; cancelRequested: boolean },
  hasFailedStep: boolean,
): { job: JobStatus; environment: EnvironmentStatus } {
  if (cancelRequested && kind !== 'launch')
    return { job: 'cancelled', environment: STATUS_BY_JOB[kind].failed };
  if (cancelRequested) {
    return hasFailedStep
      ? { job: 'failed', environment: 'delete_failed' }
      : { job: 'cancelled', environment: 'failed' };
  }
  const job = hasFailedStep ? 'failed' : 'succeeded';
  return { job, environment: STATUS_BY_JOB[kind][job] };
}

/** What an environment is after a job that has left its stacks up. */
export function statusAfterChange(facts: {
  before: EnvironmentStatus;
  isStuck: boolean;
  /** Whether all that the job was for has been done to its stacks. */
  isApplied: boolean;
  wasWoken: boolean;
  isSetUp: boolean;
}): EnvironmentStatus {
  const { before, isStuck, isApplied, wasWoken, isSetUp } = facts;
  if (isStuck || !isSetUp) return 'failed';
  if (before === 'asleep') return wasWoken ? 'ready' : before;
  return isApplied ? 'ready' : before;
}

export function updatesStacks({ kind }: { kind: JobKind }): boolean {
  return kind === 'update' || kind === 'rollback';
}

export function canTearDown(status: EnvironmentStatus): boolean {
  return status !== 'deleting' && status !== 'deleted';
}

/** A launch or an update that has met its first failure is only cleaning up, whatever its status says. */
export function isRollingBack(job: {
  kind: JobKind;
  status: JobStatus;
  rollback: boolean;
  cause: object | null;
}): boolean {
  return isUnderWay(job) && job.cause !== null && job.rollback;
}

function isUnderWay(job: { kind: JobKind; status: JobStatus }): boolean {
  return (job.kind === 'launch' || job.kind === 'update') && isActiveJob(job);
}

export function canCancel(job: Parameters<typeof isRollingBack>[0]): boolean {
  return isUnderWay(job) && !isRollingBack(job);
}

/** Whether a teardown has failed without AWS deleting anything, as when an export is in use. */
export function canKeep(environment: {
  status: EnvironmentStatus;
  stacks: { status: string | null }[];
}): boolean {
  const { status, stacks } = environment;
  return (
    status === 'delete_failed' &&
    stacks.length > 0 &&
    stacks.every((stack) => isDeployed(stack.status))
  );
}

interface Standing {
  status: EnvironmentStatus;
  launched: boolean;
  stacks: { status: string | null }[];
}

/** Whether its launch is still to start, so that it has nothing at AWS and no lease. */
export function isWaiting(status: EnvironmentStatus): boolean {
  return WAITING_STATUSES.includes(status);
}

/** A launch has its stacks from its first moment on. */
export function hasStarted({ stacks }: Pick<Standing, 'stacks'>): boolean {
  return stacks.length > 0;
}

export const WAITING_STATUSES: EnvironmentStatus[] = ['pending_approval', 'scheduled'];

/** One that has been up holds its owner's data, so only a rebuild starts it afresh. */
export function canRelaunch({ status, launched }: Omit<Standing, 'stacks'>): boolean {
  return isWaiting(status) || (status === 'failed' && !launched);
}

/** Whether its stacks have come up, and no job is at work on them. */
export function isUp({ status, launched }: Omit<Standing, 'stacks'>): boolean {
  return isAtRest(status) || (status === 'failed' && launched);
}

export function canContinueRollback(environment: Standing): boolean {
  return isUp(environment) && environment.stacks.some(({ status }) => status === STUCK_STATUS);
}

export function canUpdate(environment: Standing): boolean {
  return isUp(environment) && !canContinueRollback(environment);
}

/** Whether its stacks are up, and only a step or a probe has failed. */
export function canRerun({
  status,
  job,
}: {
  status: EnvironmentStatus;
  job: { kind: JobKind; status: JobStatus; cause: { resourceType: string | null } | null };
}): boolean {
  return (
    status === 'failed' &&
    job.kind !== 'action' &&
    job.status === 'failed' &&
    isTaskType(job.cause?.resourceType ?? null)
  );
}

/** Whether its stack is complete, and no job is at work on it. */
export function isAtRest(status: EnvironmentStatus): boolean {
  return status === 'ready' || status === 'asleep';
}

/** The jobs that go through CloudFormation, and so have events and a timeline. */
export const TIMED_JOB_KINDS: JobKind[] = ['launch', 'teardown', 'update', 'rollback', 'adopt'];

export function hasTimeline({ kind }: { kind: JobKind }): boolean {
  return TIMED_JOB_KINDS.includes(kind);
}
