'use client';

import { Pencil } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useEffect } from 'react';
import { ApprovalBanners } from '@/components/approvals/approval-banners';
import { BookingCard } from '@/components/booking/booking-card';
import { Reconnecting } from '@/components/live/reconnecting';
import { useLiveEnvironment } from '@/components/live/use-live-environment';
import { SimulatedBadge } from '@/components/ui/badge';
import { Banner } from '@/components/ui/banner';
import { ButtonLink } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { Status } from '@/components/ui/status';
import { Time } from '@/components/ui/time';
import { withQuery } from '@/components/ui/url';
import { canManage } from '@/lib/client/access';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { hasStarted } from '@/lib/domain/lifecycle/status';
import { Found, Inputs } from './details';
import { environmentLook } from './status-looks';
import { TabStatus } from './tab-status';
import { VersionLink } from './version';

/** An environment whose launch has not started, or never did. */
export function WaitingView({ rendered }: { rendered: EnvironmentDetail }) {
  const { environment, connected, accept } = useLiveEnvironment({
    environment: rendered,
    events: [],
  });
  const { id, name, status, blueprint, target, owner, simulated, createdAt } = environment;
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
      <TabStatus environment={environment} />
      <PageHeader
        title={name}
        back={{ href: '/environments', label: 'Environments' }}
        badges={
          <>
            <span role="status" aria-label="Status" className="flex">
              <Status look={environmentLook(environment)} pill />
            </span>
            {simulated && <SimulatedBadge />}
          </>
        }
      >
        <VersionLink environment={environment} /> on {target} · owned by {owner.name} · asked for{' '}
        <Time at={createdAt} />
      </PageHeader>
      <div className="space-y-4">
        <ApprovalBanners environment={environment} actions={edit} />
        <div className="overflow-hidden card empty:hidden">
          <BookingCard
            environment={environment}
            onChange={accept}
            actions={status === 'scheduled' && edit}
          />
        </div>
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
          <Inputs parameters={environment.parameters} />
          <Found found={environment.found} />
        </div>
      </div>
      <Reconnecting connected={connected} />
    </>
  );
}
