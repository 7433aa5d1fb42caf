import { SimulatedBadge } from '@/components/ui/badge';
import { Panel, PanelNote } from '@/components/ui/panel';
import type { LaunchEstimate } from '@/lib/contracts/cost';
import { dollars, fineDollars } from '@/lib/domain/cost/dollars';
import { beyondTheSum, hasNoFigure } from '@/lib/domain/cost/wording';
import { HOUR, writeDuration } from '@/lib/domain/typed-time';
import { EstimateTable } from './estimate-table';

interface Props {
  estimate: LaunchEstimate | undefined;
  hasFailed: boolean;
  leaseSeconds: number | undefined;
}

export function LaunchEstimatePanel({ estimate, hasFailed, leaseSeconds }: Props) {
  return (
    <Panel title="Estimated cost" aside={estimate?.simulated && <SimulatedBadge />}>
      {estimate ? (
        <EstimateTable estimate={estimate} leaseSeconds={leaseSeconds} />
      ) : (
        <PanelNote>{hasFailed ? 'The estimate could not be made.' : 'Estimating…'}</PanelNote>
      )}
    </Panel>
  );
}

/** The total in a sentence, which stays in sight beside the button. */
export function EstimateSentence({ estimate, leaseSeconds }: Props) {
  if (!estimate) return null;
  const { hourly } = estimate;
  const beyond = beyondTheSum(estimate);
  if (hasNoFigure(estimate)) return <>Estimated cost: {beyond} only.</>;
  return (
    <>
      Estimated <b className="font-medium">{fineDollars(hourly)} an hour</b>
      {leaseSeconds && (
        <>
          , {dollars((hourly * leaseSeconds) / HOUR)} for {writeDuration(leaseSeconds)}
        </>
      )}
      {beyond && <span className="text-muted">, plus {beyond}</span>}.
    </>
  );
}
