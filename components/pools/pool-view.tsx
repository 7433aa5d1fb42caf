'use client';

import { useQuery } from '@tanstack/react-query';
import { Pencil, Trash2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { useEstimate } from '@/components/cost/use-estimate';
import { Inputs } from '@/components/environment/details';
import { SimulatedBadge } from '@/components/ui/badge';
import { Banner } from '@/components/ui/banner';
import { Button, ButtonLink } from '@/components/ui/button';
import { Fact, Facts } from '@/components/ui/facts';
import { Figure, Figures } from '@/components/ui/figures';
import { Link } from '@/components/ui/link';
import { PageHeader } from '@/components/ui/page-header';
import { Panel, PanelNote } from '@/components/ui/panel';
import { PageStatus, Status } from '@/components/ui/status';
import { Countdown, Time } from '@/components/ui/time';
import { hoursLabel, poolFigures, requestOfPool } from '@/lib/client/pools';
import type { PoolDetail } from '@/lib/contracts/pools';
import { idleCostOf } from '@/lib/domain/pools/wording';
import { MEMBER_LOOKS, poolLook } from './looks';
import { TwinBanner } from './twin-banner';
import { POOL_POLL_MS } from './use-pools';

export function PoolView({ rendered }: { rendered: PoolDetail }) {
  const params = { name: rendered.name };
  const router = useRouter();
  const { data: pool, refetch } = useQuery({
    queryKey: ['pool', rendered.name],
    queryFn: ({ signal }) => api.getPool({ params, signal }),
    initialData: rendered,
    refetchInterval: ({ state: { data } }) =>
      data && data.open && data.ready < data.size ? 1000 : POOL_POLL_MS,
    gcTime: 0,
  });
  const { name, blueprint, version, size, ready, problem, pausedUntil, stats } = pool;
  const put = useAction(
    (wanted: number) => api.putPool({ params, body: { ...requestOfPool(pool), size: wanted } }),
    {
      onDone: () => void refetch(),
    },
  );
  const { suggestedSize } = stats;
  const { target, preset, inputs } = requestOfPool(pool);
  const { estimate } = useEstimate(blueprint, { target, preset, inputs });

  return (
    <>
      <PageHeader
        title={name}
        back={{ href: '/pools', label: 'Pools' }}
        badges={
          <>
            <PageStatus look={poolLook(pool)} />
            {pool.simulated && <SimulatedBadge />}
          </>
        }
        actions={
          <>
            <ButtonLink href={`/pools/${name}/edit`} icon={<Pencil />}>
              Edit
            </ButtonLink>
            <ConfirmAction
              trigger={<Button icon={<Trash2 />}>Remove</Button>}
              title={`Remove ${name}?`}
              confirmLabel="Remove"
              write={() => api.removePool({ params })}
              onDone={() => router.push('/pools')}
            >
              Its members are torn down, and its figures are forgotten. What has been taken from it
              stays.
            </ConfirmAction>
          </>
        }
      >
        {ready} of {size} ready ·{' '}
        <Link href={`/blueprints/${blueprint}`} className="link">
          {blueprint}
          {version && ` v${version}`}
        </Link>{' '}
        on {pool.target}
      </PageHeader>
      <div className="space-y-4">
        <ProblemBanner error={put.error} />
        {problem && (
          <Banner
            tone="danger"
            title="It cannot be kept full"
            actions={
              <Button size="small" busy={put.busy} onClick={() => put.run(size)}>
                Try now
              </Button>
            }
          >
            <p>{problem}</p>
            {pausedUntil && version && (
              <p className="text-muted">
                It tries again <Countdown to={pausedUntil} />.
              </p>
            )}
          </Banner>
        )}
        <TwinBanner twins={pool.twins} />
        <Panel
          title={`The last ${stats.days} days`}
          aside={
            suggestedSize !== null &&
            suggestedSize !== size && (
              <Button size="small" busy={put.busy} onClick={() => put.run(suggestedSize)}>
                Keep {suggestedSize} ready
              </Button>
            )
          }
        >
          <Figures>
            {poolFigures(pool).map(({ label, value, note }) => (
              <Figure key={label} {...{ label, note }}>
                {value}
              </Figure>
            ))}
          </Figures>
        </Panel>
        <div className="grid items-start gap-4 lg:grid-cols-2">
          <Members members={pool.members} />
          <div className="min-w-0 space-y-4">
            <Panel title="Settings">
              <Facts>
                <Fact label="Hours">{hoursLabel(pool)}</Fact>
                <Fact label="Replaced after">{pool.maxAge}</Fact>
                {pool.preset && <Fact label="Preset">{pool.preset}</Fact>}
                {estimate && <Fact label="Estimated while idle">{idleCostOf(estimate, pool)}</Fact>}
              </Facts>
            </Panel>
            <Inputs
              parameters={Object.keys(pool.values)
                .sort()
                .map((name) => ({
                  name,
                  label: name,
                  value: pool.values[name] ?? '',
                  given: true,
                }))}
            />
          </div>
        </div>
      </div>
    </>
  );
}

function Members({ members }: Pick<PoolDetail, 'members'>) {
  return (
    <Panel title="Members" count={members.length}>
      {members.length === 0 && <PanelNote>It has none just now.</PanelNote>}
      <ul className="divide-y text-dense empty:hidden">
        {members.map(({ id, name, state, createdAt }) => (
          <li key={id} className="grid grid-cols-3 items-center gap-4 px-4 py-2.5">
            <Link href={`/environments/${id}`} className="link">
              {name}
            </Link>
            <Status look={MEMBER_LOOKS[state]} />
            <span className="text-right text-muted">
              <Time at={createdAt} />
            </span>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
