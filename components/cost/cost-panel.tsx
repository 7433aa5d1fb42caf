import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api } from '@/components/api/client';
import { SimulatedBadge } from '@/components/ui/badge';
import { Figure, Figures } from '@/components/ui/figures';
import { Link } from '@/components/ui/link';
import { Panel, PanelNote } from '@/components/ui/panel';
import type { EnvironmentCost } from '@/lib/contracts/cost';
import { dollars, fineDollars } from '@/lib/domain/cost/dollars';
import { hasNoFigure } from '@/lib/domain/cost/wording';
import { EstimateTable } from './estimate-table';

const REREAD_MS = 20_000;

/** It is read again as time adds to it, and at once when `state` changes. */
export function CostPanel({ id, state }: { id: string; state: string }) {
  const { data: cost, isError } = useQuery({
    queryKey: ['cost', id, state],
    queryFn: ({ signal }) => api.getEnvironmentCost({ params: { ref: id }, signal }),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state: { data } }) => data?.now !== null && REREAD_MS,
  });
  return (
    <Panel
      title="Estimated cost"
      aside={
        <span className="flex items-center gap-2">
          <Link href="/spend?by=environment" className="link">
            All spend
          </Link>
          {cost?.simulated && <SimulatedBadge />}
        </span>
      }
    >
      {cost ? (
        <>
          {(cost.spent > 0 || (cost.now && !hasNoFigure(cost.estimate))) && <Totals {...cost} />}
          <EstimateTable estimate={cost.estimate} />
        </>
      ) : (
        <PanelNote>{isError ? 'The estimate could not be read.' : 'Estimating…'}</PanelNote>
      )}
    </Panel>
  );
}

function Totals({ now, spent, remaining }: EnvironmentCost) {
  return (
    <div className="border-b">
      <Figures>
        {now && (
          <Figure label={now.asleep ? 'Per hour, asleep' : 'Per hour, now'}>
            {now.hourly === 0 && now.unpriced > 0 ? 'Unpriced' : fineDollars(now.hourly)}
          </Figure>
        )}
        <Figure label={now ? 'Spent so far' : 'Spent in all'}>{dollars(spent)}</Figure>
        {remaining ? <Figure label="Rest of the lease">{dollars(remaining)}</Figure> : null}
      </Figures>
    </div>
  );
}
