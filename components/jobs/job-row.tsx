import { clsx } from 'clsx';
import { CloudOff } from 'lucide-react';
import { BriefProgress } from '@/components/environment/progress';
import { ENVIRONMENT_LOOKS, ROLLING_BACK } from '@/components/environment/status-looks';
import { ADOPTED } from '@/components/environment/version';
import { STALLED } from '@/components/timeline/looks';
import { SimulatedBadge } from '@/components/ui/badge';
import { Link } from '@/components/ui/link';
import { Status, type StatusLook } from '@/components/ui/status';
import { Td, WIDE_ONLY } from '@/components/ui/table';
import { Elapsed, Time } from '@/components/ui/time';
import type { ListedJob } from '@/lib/contracts/jobs';
import { culpritOf } from '@/lib/domain/lifecycle/cause';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { hasTimeline, isActiveJob, isRollingBack, isWaiting } from '@/lib/domain/lifecycle/status';
import { actionLabel, jobLook, KIND_LABELS } from './job-looks';

export function JobRow({ job }: { job: ListedJob }) {
  const { environment, number, kind, blueprint, target, simulated, requestedBy, attempts } = job;
  const note = noteOf(job);
  const waits = isWaiting(environment.status);
  return (
    <tr className="relative hover:bg-sunken/60">
      <Td className="py-2.5">
        <Link
          href={`/environments/${environment.id}${hasTimeline(job) ? `?job=${number}` : ''}`}
          className="stretched"
        >
          <span className="text-muted">
            {job.action ? `${actionLabel(job.action.name)} on` : `${KIND_LABELS[kind]} of`}
          </span>{' '}
          <span className="font-medium">{environment.name}</span>
        </Link>
        <p className="mt-0.5 flex flex-wrap items-center gap-x-2 text-dense text-muted">
          {job.adopted ? ADOPTED : `${blueprint.slug} v${blueprint.version}`} on {target}{' '}
          {simulated && <SimulatedBadge />}
        </p>
      </Td>
      <Td className="w-2/5 py-2.5 md:w-1/3">
        <div className="flex flex-col items-start gap-0.5">
          <Status look={lookOf(job)} />
          {note ? (
            <p className="line-clamp-2 text-xs text-muted">{note}</p>
          ) : (
            isActiveJob(job) && !waits && <BriefProgress job={job} name={environment.name} />
          )}
          {attempts > 1 && <p className="text-xs text-warning md:hidden">{attempts} attempts</p>}
        </div>
      </Td>
      <Td
        className={clsx(
          'text-right tabular-nums',
          WIDE_ONLY,
          attempts > 1 ? 'font-medium text-warning' : 'text-muted',
        )}
      >
        {!waits && attempts}
      </Td>
      <Td className={`text-right whitespace-nowrap ${WIDE_ONLY}`}>
        {!waits && <Elapsed from={job.createdAt} to={job.finishedAt} />}
      </Td>
      <Td className={`py-2.5 text-right text-dense text-muted ${WIDE_ONLY}`}>
        <Time at={job.createdAt} />
        <p>by {requestedBy.name}</p>
      </Td>
    </tr>
  );
}

function lookOf(job: ListedJob): StatusLook {
  if (isWaiting(job.environment.status)) return ENVIRONMENT_LOOKS[job.environment.status];
  if (job.lostContact) return { label: 'Lost contact', icon: CloudOff, tone: 'warning' };
  if (job.stalls.length > 0) return STALLED;
  if (isRollingBack(job)) return ROLLING_BACK;
  return jobLook(job.queuePosition ? { status: 'queued' } : job);
}

function noteOf({ lostContact, stalls, cause, queuePosition }: ListedJob): string | undefined {
  if (lostContact) return lostContact.message;
  if (stalls.length > 0) return stalls.map(pathOf).join(', ');
  if (cause) return [culpritOf(cause), cause.reason].filter(Boolean).join(': ');
  return queuePosition ? `Number ${queuePosition} in line` : undefined;
}
