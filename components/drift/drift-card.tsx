import { useQuery } from '@tanstack/react-query';
import { CircleCheck, CircleHelp, LoaderCircle, ScanSearch, TriangleAlert } from 'lucide-react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { SummaryRow } from '@/components/environment/summary-row';
import { Button } from '@/components/ui/button';
import type { StatusLook } from '@/components/ui/status';
import { Time } from '@/components/ui/time';
import { canManage } from '@/lib/client/access';
import type { Drift } from '@/lib/contracts/drift';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { DriftResults } from './drift-results';

const LOOKS: Record<Drift['status'] | 'never', StatusLook> = {
  never: { label: 'Not checked for drift', icon: ScanSearch, tone: 'neutral' },
  checking: { label: 'Checking for drift', icon: LoaderCircle, tone: 'accent' },
  drifted: { label: 'Drifted', icon: TriangleAlert, tone: 'warning' },
  in_sync: { label: 'No drift', icon: CircleCheck, tone: 'success' },
  unknown: { label: 'Nothing could be checked for drift', icon: CircleHelp, tone: 'neutral' },
};

/** The latest drift check, and the way to start another. */
export function DriftCard({ environment }: { environment: EnvironmentDetail }) {
  const { id, drift } = environment;
  const params = { ref: id };
  const check = useAction(() => api.checkDrift({ params }));
  const { data, error } = useQuery({
    queryKey: ['drift', id, drift?.finishedAt],
    queryFn: ({ signal }) => api.getDrift({ params, signal }),
    enabled: Boolean(drift?.finishedAt),
    gcTime: 0,
  });
  const isChecking = drift?.status === 'checking';
  const { label, icon, tone } = LOOKS[drift?.status ?? 'never'];

  return (
    <SummaryRow
      id="drift"
      label="Drift"
      icon={icon}
      tone={tone}
      title={<span aria-live="polite">{label}</span>}
      note={
        drift?.finishedAt ? (
          <>
            {data && `${data.summary}. `}Checked <Time at={drift.finishedAt} />.
          </>
        ) : (
          'A check compares its resources with their templates, and changes nothing.'
        )
      }
      actions={
        canManage(environment) && (
          <Button size="small" busy={check.busy || isChecking} onClick={() => check.run()}>
            Check for drift
          </Button>
        )
      }
    >
      <ProblemBanner error={check.error ?? error} />
      {data && <DriftResults drift={data} />}
    </SummaryRow>
  );
}
