import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { actionLabel } from '@/components/jobs/job-looks';
import { Elapsed } from '@/components/ui/time';
import { BASIS_LABELS } from '@/lib/client/timeline';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import type { Job } from '@/lib/contracts/jobs';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { isInProgress } from '@/lib/domain/lifecycle/stack-status';
import { hasTimeline, isRollingBack } from '@/lib/domain/lifecycle/status';
import { counted } from '@/lib/domain/words';
import { useCountdown } from './use-countdown';

const MAX_NAMED = 3;
/** Where several go on at once, the first of these is named. */
const VERBS = { DELETE: 'Deleting', UPDATE: 'Updating', CREATE: 'Creating' };

interface ProgressProps {
  job: Job;
  /** The environment's. */
  name: string;
}

function ProgressBar({
  job,
  name,
  percent,
  className,
}: ProgressProps & { percent: number; className?: string }) {
  const { done, total } = job.progress;
  return (
    <div
      role="progressbar"
      aria-label={`Progress of ${name}`}
      aria-valuenow={percent}
      aria-valuetext={`${percent}%, ${done} of ${counted(total, 'resource')}`}
      className={clsx('h-1.5 overflow-hidden rounded-full bg-line', className)}
    >
      <div
        className={clsx(
          'h-full min-w-1.5 rounded-full transition-[width] duration-500 ease-linear',
          job.cause || job.stalls.length > 0 ? 'bg-rollback' : 'bg-accent',
        )}
        style={{ width: `${percent}%` }}
      />
    </div>
  );
}

/** For a row of a list. */
export function BriefProgress({ job, name }: ProgressProps) {
  const { percent, timeLeft } = useCountdown(job);
  if (job.status === 'awaiting_confirmation') return null;
  return (
    <div className="flex flex-wrap items-center gap-x-2 text-xs text-muted tabular-nums">
      <ProgressBar {...{ job, name, percent }} className="w-16 md:w-24" />
      {timeLeft}
    </div>
  );
}

interface ProgressCardProps {
  environment: EnvironmentDetail;
  queuePosition: number | null;
  actions: ReactNode;
}

/** How far the running job has come. */
export function ProgressCard({ environment, queuePosition, actions }: ProgressCardProps) {
  const { job, name } = environment;
  const { progress, createdAt, forecast } = job;
  const { percent, timeLeft } = useCountdown(job);
  // What was created says nothing about a rollback, and an update has no count until its preview is ready.
  const hasCount = !isRollingBack(job) && hasOwnCount(job);
  return (
    <section aria-label="Progress" className="space-y-2.5 card px-4 pt-3.5 pb-2">
      <div className="flex items-baseline justify-between gap-x-6 max-sm:flex-col">
        <p className="max-w-full min-w-0 truncate font-medium">
          {activityOf(environment, queuePosition)}
        </p>
        <p className="shrink-0 font-medium tabular-nums first-letter:uppercase">{timeLeft}</p>
      </div>
      {hasCount && <ProgressBar {...{ job, name, percent }} />}
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-1">
        <p className="text-dense text-muted tabular-nums">
          {hasCount && `${progress.done} of ${counted(progress.total, 'resource')} · `}
          <Elapsed from={createdAt} to={null} /> so far
          {hasCount && forecast && (
            <span className="max-md:hidden"> · forecast from {BASIS_LABELS[forecast.basis]}</span>
          )}
        </p>
        <div className="-mx-2.5 flex flex-wrap">{actions}</div>
      </div>
    </section>
  );
}

function hasOwnCount({ kind, progress }: Job): boolean {
  return progress.total > 0 || (kind !== 'update' && kind !== 'rollback' && kind !== 'adopt');
}

function activityOf(environment: EnvironmentDetail, queuePosition: number | null): string {
  const { job, resources, lostContact } = environment;
  if (lostContact) return 'Waiting for contact with AWS';
  if (queuePosition && queuePosition > 1)
    return `Queued behind ${counted(queuePosition - 1, 'other job')}`;
  if (job.status === 'queued') return 'Queued';
  if (environment.runningStep) return `Running “${environment.runningStep}”`;
  if (job.action)
    return `${actionLabel(job.action.name)}: ${counted(job.action.results.length, 'instance')}`;
  if (job.kind === 'adopt') return "Reading the stack's history";
  if (job.kind === 'update' && !job.forecast && !job.cause) return 'Working out what changes';
  if (!hasTimeline(job))
    return job.kind === 'sleep' ? 'Stopping its resources' : 'Starting its resources';

  const started = resources.filter(({ status }) => status && isInProgress(status));
  // What goes on inside a nested stack says more than its name.
  const busyStacks = new Set(started.map(({ within }) => within));
  const busy = started.filter((resource) => !busyStacks.has(pathOf(resource)));
  const [operation, verb] =
    Object.entries(VERBS).find(([each]) => busy.some(({ status }) => status?.startsWith(each))) ??
    [];
  const names = busy.filter(({ status }) => operation && status?.startsWith(operation)).map(pathOf);
  if (names.length === 0)
    return job.kind === 'teardown' ? betweenDeletions(environment) : 'Waiting for CloudFormation';

  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : '';
  const isUndoing = operation === 'UPDATE' && (isRollingBack(job) || job.kind === 'rollback');
  return `${isUndoing ? 'Rolling back' : verb} ${names.slice(0, MAX_NAMED).join(', ')}${more}`;
}

function betweenDeletions({ stacks }: EnvironmentDetail): string {
  const statuses = stacks.map(({ status }) => status);
  if (statuses.includes('DELETE_IN_PROGRESS')) return 'Waiting for CloudFormation';
  if (statuses.includes('DELETE_FAILED')) return 'Getting ready to try again';
  return statuses.includes('DELETE_COMPLETE') && !statuses.includes('CREATE_COMPLETE')
    ? 'Checking that everything is gone'
    : 'Getting ready to delete';
}
