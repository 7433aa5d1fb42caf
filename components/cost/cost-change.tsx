import { Panel } from '@/components/ui/panel';
import type { CostChange } from '@/lib/contracts/cost';
import { changeSentence, figureLabel } from '@/lib/domain/cost/wording';

export function CostChangePanel({ cost }: { cost: CostChange }) {
  return (
    <Panel title="Estimated cost" aside="When awake, at list prices">
      <div className="space-y-1.5 px-4 py-3 text-dense tabular-nums">
        <p className="font-medium">{changeSentence(cost)}</p>
        {cost.lines.map(({ resource, before, after }) => (
          <p key={resource} className="flex flex-wrap justify-between gap-x-4 text-muted">
            <span className="min-w-0 wrap-anywhere">{resource}</span>
            <span>
              {figureLabel(before)} to <span className="text-ink">{figureLabel(after)}</span>
            </span>
          </p>
        ))}
      </div>
    </Panel>
  );
}
