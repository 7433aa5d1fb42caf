import { CloudOff } from 'lucide-react';
import { BriefProgress } from '@/components/environment/progress';
import { environmentLook } from '@/components/environment/status-looks';
import { OutdatedBadge, TestLaunchBadge, VersionLink } from '@/components/environment/version';
import { Deadline } from '@/components/lease/deadline';
import { SimulatedBadge } from '@/components/ui/badge';
import { Link } from '@/components/ui/link';
import { Status } from '@/components/ui/status';
import { Td, WIDE_ONLY } from '@/components/ui/table';
import { Countdown, Time } from '@/components/ui/time';
import type { Environment } from '@/lib/contracts/environments';
import { culpritOf } from '@/lib/domain/lifecycle/cause';
import { isActiveJob, isWaiting } from '@/lib/domain/lifecycle/status';

export function EnvironmentRow({
  environment,
  showOwner,
}: {
  environment: Environment;
  showOwner: boolean;
}) {
  const { id, name, target, simulated, owner, createdAt } = environment;
  return (
    <tr className="relative hover:bg-sunken/60">
      <Td className="py-2.5">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
          <Link href={`/environments/${id}`} className="stretched min-w-0 font-medium">
            {name}
          </Link>
          <TestLaunchBadge environment={environment} />
          <OutdatedBadge environment={environment} />
          {simulated && (
            <span className="flex md:hidden">
              <SimulatedBadge />
            </span>
          )}
        </div>
        <p className="mt-0.5 text-dense text-muted">
          <VersionLink
            environment={environment}
            className="relative hover:text-ink hover:underline"
          />
        </p>
      </Td>
      <Td className="py-2.5">
        <div className="flex flex-col items-start gap-0.5">
          <Status look={environmentLook(environment)} />
          <StatusDetail environment={environment} />
          <span className="text-xs md:hidden">
            <Deadline environment={environment} prefix="Expires " />
          </span>
        </div>
      </Td>
      <Td className={WIDE_ONLY}>
        <span className="flex flex-wrap items-center gap-x-2">
          {target} {simulated && <SimulatedBadge />}
        </span>
      </Td>
      {showOwner && <Td className={WIDE_ONLY}>{owner.name}</Td>}
      <Td className={WIDE_ONLY}>
        <Deadline environment={environment} />
      </Td>
      <Td className={`text-right text-muted ${WIDE_ONLY}`}>
        <Time at={createdAt} />
      </Td>
    </tr>
  );
}

function StatusDetail({ environment }: { environment: Environment }) {
  const { job, lostContact, status, booking } = environment;
  if (lostContact && status !== 'deleted') {
    return <Status look={{ label: 'Lost contact', icon: CloudOff, tone: 'warning' }} />;
  }
  if (booking && isWaiting(status)) {
    return (
      <p className={`text-xs ${booking.risk ? 'text-warning' : 'text-muted'}`}>
        {booking.risk ? 'At risk, due' : 'Ready'} <Countdown to={booking.readyBy} />
      </p>
    );
  }
  if (job.cause) {
    const [culprit, reason] = [culpritOf(job.cause), job.cause.reason];
    return (
      <p className="line-clamp-1 text-xs text-muted">
        {job.kind === 'update' && job.cause.kind !== 'cancelled' && 'Update failed. '}
        {culprit ? `${culprit}: ${reason}` : reason}
      </p>
    );
  }
  if (!isActiveJob(job) || isWaiting(status)) return null;
  return <BriefProgress job={job} name={environment.name} />;
}
