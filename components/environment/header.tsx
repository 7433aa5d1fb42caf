import { Pencil } from 'lucide-react';
import type { Ref } from 'react';
import { TearDown } from '@/components/teardown/tear-down';
import { SimulatedBadge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { PageStatus } from '@/components/ui/status';
import { Elapsed, Time } from '@/components/ui/time';
import { Rebuild } from '@/components/update/rebuild';
import { canManage } from '@/lib/client/access';
import { canRebuild } from '@/lib/client/standing';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { canTearDown, canUpdate, hasStarted } from '@/lib/domain/lifecycle/status';
import type { ActionProps } from './actions';
import { environmentLook } from './status-looks';
import { TabStatus } from './tab-status';
import { TestLaunchBadge, VersionLink } from './version';

export function EnvironmentHeader({
  statusRef,
  ...acting
}: ActionProps & { statusRef?: Ref<HTMLSpanElement> }) {
  const { environment } = acting;
  const { name, status, simulated } = environment;
  const hasActions = canManage(environment) && canTearDown(status) && hasStarted(environment);
  return (
    <>
      <TabStatus environment={environment} />
      <PageHeader
        title={name}
        back={{ href: '/environments', label: 'Environments' }}
        badges={
          <>
            <PageStatus ref={statusRef} look={environmentLook(environment)} />
            {simulated && <SimulatedBadge />}
            <TestLaunchBadge environment={environment} />
          </>
        }
        actions={hasActions && <MainActions {...acting} />}
      >
        <Origin environment={environment} />
      </PageHeader>
    </>
  );
}

function MainActions(acting: ActionProps) {
  const { environment } = acting;
  return (
    <div className="contents max-sm:[&_svg]:hidden">
      {canUpdate(environment) && (
        <ButtonLink href={`/environments/${environment.id}/update`} icon={<Pencil />}>
          Update
        </ButtonLink>
      )}
      {canRebuild(environment) && <Rebuild {...acting} />}
      {!environment.protected && <TearDown {...acting} />}
    </div>
  );
}

function Origin({ environment }: { environment: EnvironmentDetail }) {
  const { adopted, target, owner, createdAt, status, job, pool } = environment;
  const begun = adopted ? 'adopted' : hasStarted(environment) ? 'launched' : 'asked for';
  // Its launch is older than it is.
  const wasWarm = pool !== null && job.createdAt < createdAt && job.number === 1;
  return (
    <p>
      <VersionLink environment={environment} /> on {target} · owned by {owner.name} · {begun}{' '}
      <Time at={createdAt} />
      {pool && ` · ${wasWarm ? 'taken warm from' : 'of'} the pool ${pool}`}
      {status === 'ready' && !wasWarm && job.kind === 'launch' && job.finishedAt && (
        <>
          {' '}
          · took <Elapsed from={job.createdAt} to={job.finishedAt} />
        </>
      )}
      {job.kind === 'update' && job.status === 'succeeded' && job.finishedAt && (
        <>
          {' '}
          · updated <Time at={job.finishedAt} />
        </>
      )}
    </p>
  );
}
