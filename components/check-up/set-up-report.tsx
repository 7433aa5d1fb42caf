'use client';

import { useQuery } from '@tanstack/react-query';
import { CircleCheck, CircleX, RotateCw, TriangleAlert } from 'lucide-react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { Banner } from '@/components/ui/banner';
import { Button } from '@/components/ui/button';
import { Panel, PanelNote } from '@/components/ui/panel';
import type { StatusLook } from '@/components/ui/status';
import { AREAS, summaryOf, type Check } from '@/lib/domain/check-up/check';
import { Line } from './line';

const LOOKS: Record<Check['outcome'], StatusLook> = {
  passed: { label: 'Passed', icon: CircleCheck, tone: 'success' },
  warning: { label: 'Warning', icon: TriangleAlert, tone: 'warning' },
  failed: { label: 'Failed', icon: CircleX, tone: 'danger' },
};

export function SetUpReport() {
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ['check-up'],
    queryFn: () => api.checkUp(),
    // It calls every target and sign-in provider, so it runs only when someone asks.
    gcTime: 0,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  const checks = error ? undefined : data?.checks;
  const summary = checks && summaryOf(checks);
  const again = (
    <Button
      size="small"
      icon={<RotateCw />}
      busy={isFetching}
      onClick={() => refetch({ cancelRefetch: false })}
    >
      Check again
    </Button>
  );

  return (
    <>
      <ProblemBanner error={error} />
      {summary && <Banner tone={LOOKS[summary.outcome].tone} title={summary.text} />}
      <Panel title="Set-up" aside={again}>
        {checks ? (
          <ul className="divide-y">
            {checks.map(({ area, outcome, message, remedy }) => (
              <Line key={area + message} look={LOOKS[outcome]}>
                <p>
                  <span className="mr-2 font-medium">{AREAS[area]}</span> {message}
                </p>
                {remedy && <p className="text-muted">{remedy}</p>}
              </Line>
            ))}
          </ul>
        ) : (
          <PanelNote>{error ? 'Nothing could be checked.' : 'Checking…'}</PanelNote>
        )}
      </Panel>
    </>
  );
}
