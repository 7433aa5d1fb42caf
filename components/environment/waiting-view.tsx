'use client';

import { Pencil } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useEffect } from 'react';
import { ApprovalBanners } from '@/components/approvals/approval-banners';
import { BookingCard } from '@/components/booking/booking-card';
import { CostPanel } from '@/components/cost/cost-panel';
import { Reconnecting } from '@/components/live/reconnecting';
import { useLiveEnvironment } from '@/components/live/use-live-environment';
import { Banner } from '@/components/ui/banner';
import { ButtonLink } from '@/components/ui/button';
import { withQuery } from '@/components/ui/url';
import { canManage } from '@/lib/client/access';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { hasStarted } from '@/lib/domain/lifecycle/status';
import { Found, Inputs } from './details';
import { EnvironmentHeader } from './header';
import { SummaryRows } from './summary-row';

/** An environment whose launch has not started, or never did. */
export function WaitingView({ rendered }: { rendered: EnvironmentDetail }) {
  const { environment, connected, accept } = useLiveEnvironment({
    environment: rendered,
    events: [],
  });
  const { id, status, blueprint, target, updatedAt } = environment;
  const router = useRouter();
  const started = hasStarted(environment);
  useEffect(() => {
    if (started) router.refresh();
  }, [started, router]);

  const edit = canManage(environment) && blueprint.visible && (
    <ButtonLink
      size="small"
      icon={<Pencil />}
      href={withQuery(`/blueprints/${blueprint.slug}/launch`, {
        relaunch: id,
        version: String(blueprint.version),
      })}
    >
      Change the request
    </ButtonLink>
  );
  return (
    <>
      <EnvironmentHeader environment={environment} onChange={accept} />
      <div className="space-y-4">
        <ApprovalBanners environment={environment} actions={edit} />
        <SummaryRows>
          <BookingCard
            environment={environment}
            onChange={accept}
            actions={status === 'scheduled' && edit}
          />
        </SummaryRows>
        {status === 'deleted' && (
          <Banner
            tone="neutral"
            title="It was never launched"
            actions={
              canManage(environment) &&
              blueprint.visible && (
                <ButtonLink
                  size="small"
                  icon={<Pencil />}
                  href={withQuery(`/blueprints/${blueprint.slug}/launch`, { like: id, target })}
                >
                  Change it and ask again
                </ButtonLink>
              )
            }
          >
            <p>{environment.booking?.risk ?? 'Nothing was created, and its name is free again.'}</p>
          </Banner>
        )}
        <div className="grid items-start gap-4 lg:grid-cols-2">
          {status !== 'deleted' && <CostPanel id={id} state={updatedAt} />}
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
