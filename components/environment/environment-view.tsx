'use client';

import { useEffect, useRef, useState, type ReactNode } from 'react';
import { AdoptedCard } from '@/components/adoption/adopted-card';
import { ApprovalBanners } from '@/components/approvals/approval-banners';
import { BookingCard } from '@/components/booking/booking-card';
import { CostPanel } from '@/components/cost/cost-panel';
import { DriftCard } from '@/components/drift/drift-card';
import { ActionResults } from '@/components/instances/action-results';
import { HoldBanner } from '@/components/lease/expiry-banners';
import { LeaseCard } from '@/components/lease/lease-card';
import { Reconnecting } from '@/components/live/reconnecting';
import {
  useLiveEnvironment,
  type EnvironmentSnapshot,
} from '@/components/live/use-live-environment';
import { SharingCard } from '@/components/sharing/sharing-card';
import { SleepCard } from '@/components/sleep/sleep-card';
import { LostContactBanner } from '@/components/targets/lost-contact-banner';
import { Receipt } from '@/components/teardown/receipt';
import { WaysOut } from '@/components/teardown/ways-out';
import { JobPanel } from '@/components/timeline/job-panel';
import { useTimeline } from '@/components/timeline/use-timeline';
import { jobNumberIn, VIEW_FIELDS } from '@/components/timeline/view';
import { useAddress } from '@/components/ui/use-address';
import { isStuckByLatestJob, UpdateAftermath } from '@/components/update/aftermath';
import { AwaitingYes } from '@/components/update/awaiting-yes';
import { ContinueRollback } from '@/components/update/continue-rollback';
import { OutdatedBanner } from '@/components/update/outdated-banner';
import { canManage } from '@/lib/client/access';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import type { Expiry } from '@/lib/contracts/leases';
import type { Share } from '@/lib/contracts/sharing';
import type { Timeline } from '@/lib/contracts/timeline';
import {
  canCancel,
  canRelaunch,
  canRerun,
  canTearDown,
  hasTimeline,
  isActiveJob,
  isAtRest,
} from '@/lib/domain/lifecycle/status';
import { canCurate, canLaunch, type Role } from '@/lib/domain/roles';
import { CancelJob, Recovery, RerunStep, type ActionProps } from './actions';
import { aftermathOf, CauseBanner } from './cause-banner';
import { Found, Inputs } from './details';
import { EnvironmentHeader } from './header';
import { Hosts } from './hosts';
import { NotifyButton, useNotifications } from './notifications';
import { Outputs } from './outputs';
import { ProgressCard } from './progress';
import { Secrets } from './secrets';
import { ChangedOutsideBanner, Stacks } from './stacks';
import { StallBanner } from './stall-banner';
import { SummaryRows } from './summary-row';
import { DeletedBanner, RetainedBanner } from './teardown-banners';

interface EnvironmentViewProps extends EnvironmentSnapshot {
  /** Of the latest job, and of the one that the address names. */
  timelines: [Timeline, ...Timeline[]];
  hold: Expiry['hold'];
  shares: Share[];
  reader: { id: string; role: Role };
}

export function EnvironmentView({
  timelines,
  hold,
  shares,
  reader,
  ...rendered
}: EnvironmentViewProps) {
  const { environment, connected, accept, ...events } = useLiveEnvironment(rendered);
  const { status, job, simulated, target, lostContact, timelineJob } = environment;
  const [view, onView] = useAddress(VIEW_FIELDS);
  const { timeline: latest = timelines[0] } = useTimeline(environment, timelineJob, timelines);
  const shown = useTimeline(environment, jobNumberIn(view, timelineJob) ?? timelineJob, timelines);
  useNotifications(environment);
  useLastingAddress(environment);

  const statusRef = useRef<HTMLSpanElement>(null);
  const [actions, setActions] = useState(0);
  // The button that was pressed is gone, and the status says what came of it.
  useEffect(() => {
    // A dialog that closes with it lets go of the focus only afterwards.
    const timer = actions > 0 ? setTimeout(() => statusRef.current?.focus()) : undefined;
    return () => clearTimeout(timer);
  }, [actions]);
  const acting = {
    environment,
    onChange(answer: EnvironmentDetail) {
      accept(answer);
      setActions(actions + 1);
    },
  };
  const isAdmin = reader.role === 'admin';
  const manages = canManage(environment);
  const isAwaitingYes = job.status === 'awaiting_confirmation';
  const isStalled = job.stalls.length > 0;
  const showResource = (resource: string) => onView({ view: undefined, job: undefined, resource });

  return (
    <>
      <EnvironmentHeader {...acting} statusRef={statusRef} />

      <div className="space-y-4">
        {job.cause && (
          <CauseBanner
            cause={job.cause}
            kind={job.kind}
            timeline={hasTimeline(job) ? latest : undefined}
            onSelect={showResource}
            aftermath={aftermathOf(environment)}
            actions={manages && waysOut(acting)}
          />
        )}
        <ApprovalBanners environment={environment} />
        <UpdateAftermath {...acting} />
        <StallBanner
          stalls={job.stalls}
          timeline={latest}
          actions={manages && canCancel(job) && <CancelJob {...acting} />}
        />
        {lostContact && status !== 'deleted' && (
          <LostContactBanner target={target} {...lostContact} />
        )}
        {status === 'deleted' && (
          <DeletedBanner environment={environment} launches={canLaunch(reader.role)} />
        )}
        {!environment.receipt && (
          <RetainedBanner resources={environment.resources} simulated={simulated} />
        )}
        {status !== 'deleted' && <ChangedOutsideBanner stacks={environment.stacks} />}
        <OutdatedBanner environment={environment} />
        {isAwaitingYes && <AwaitingYes key={job.id} {...acting} />}
        {isActiveJob(job) && !isAwaitingYes && (
          <ProgressCard
            environment={environment}
            queuePosition={latest.queuePosition}
            actions={
              <>
                <NotifyButton />
                {manages && canCancel(job) && !isStalled && (
                  <CancelJob {...acting} variant="quiet" />
                )}
              </>
            }
          />
        )}
        {job.action && (
          <ActionResults
            key={job.id}
            environmentId={environment.id}
            job={job}
            action={job.action}
          />
        )}
        {canTearDown(status) && environment.expiresAt && <HoldBanner hold={hold} />}
        {canTearDown(status) && (
          <SummaryRows>
            <BookingCard {...acting} />
            <LeaseCard environment={environment} onChange={accept} isAdmin={isAdmin} />
            {isAtRest(status) && environment.sleep.stops.length > 0 && <SleepCard {...acting} />}
          </SummaryRows>
        )}
        <Receipt environment={environment} />
        {status !== 'deleted' && <Outputs environment={environment} />}
        <Hosts {...acting} isOwner={environment.owner.id === reader.id} />
        <Secrets environment={environment} />
        {canTearDown(status) && (
          <SummaryRows>
            {environment.adopted && (
              <AdoptedCard environment={environment} isCurator={canCurate(reader.role)} />
            )}
            {environment.launched && <DriftCard environment={environment} />}
            <SharingCard {...{ environment, shares, isAdmin }} />
          </SummaryRows>
        )}
        <JobPanel
          {...{ environment, events, view, onView }}
          timeline={shown.timeline ?? latest}
          error={shown.error}
        />
        <div className="grid items-start gap-4 lg:grid-cols-2">
          <div className="min-w-0 space-y-4">
            <CostPanel id={environment.id} state={`${status} ${environment.expiresAt}`} />
            <Stacks id={environment.id} stacks={environment.stacks} simulated={simulated} />
          </div>
          <div className="min-w-0 space-y-4">
            <Inputs parameters={environment.parameters} />
            <Found found={environment.found} />
          </div>
        </div>
      </div>
      <Reconnecting connected={connected} />
    </>
  );
}

/** What the banner of a failure offers. One that has been up is never launched again from there. */
function waysOut(acting: ActionProps): ReactNode {
  const { environment } = acting;
  if (environment.status === 'delete_failed') return <WaysOut {...acting} />;
  if (canRelaunch(environment)) return <Recovery {...acting} />;
  if (isStuckByLatestJob(environment)) return <ContinueRollback {...acting} />;
  return canRerun(environment) && <RerunStep {...acting} />;
}

/** A name stops leading to an environment once that is deleted, and its id never does. */
function useLastingAddress({ id, job: { kind } }: EnvironmentDetail): void {
  useEffect(() => {
    const path = `/environments/${id}`;
    if (kind === 'teardown' && location.pathname !== path)
      history.replaceState(null, '', path + location.search);
  }, [id, kind]);
}
