import { SimulatedBadge } from '@/components/ui/badge';
import { balanceLabel, usageLabel, usedOf } from '@/lib/client/budgets';
import type { Budget } from '@/lib/contracts/budgets';

const NEARLY_USED = 0.8;

/** `withGuardrail` names it, where the page does not. */
export function BudgetMeters({
  budgets,
  withGuardrail,
}: {
  budgets: Budget[];
  withGuardrail?: boolean;
}) {
  return (
    <div className="grid gap-x-8 gap-y-3 text-dense wrap-anywhere sm:grid-cols-2">
      {budgets.map((budget, index) => (
        <Meter key={index} {...{ budget, withGuardrail }} />
      ))}
    </div>
  );
}

function Meter({ budget, withGuardrail }: { budget: Budget; withGuardrail?: boolean }) {
  const { guardrail, kind, name, simulated, amount, spent } = budget;
  const used = usedOf(budget);
  const fill =
    used >= amount ? 'bg-danger' : used >= NEARLY_USED * amount ? 'bg-warning' : 'bg-accent';
  const widthOf = (part: number) => ({
    width: `${part && (100 * part) / Math.max(amount, used)}%`,
  });
  return (
    <div className="space-y-1 tabular-nums">
      <p className="flex flex-wrap items-center gap-x-2">
        <span>
          <span className="text-muted capitalize">{kind}</span>{' '}
          <b className="font-medium">{name}</b>
        </span>
        {simulated && <SimulatedBadge />}
        <span className="ml-auto">{usageLabel(budget)}</span>
      </p>
      <div aria-hidden className="flex h-1.5 overflow-hidden rounded-full bg-line">
        <div className={fill} style={widthOf(spent)} />
        <div className={`${fill} opacity-45`} style={widthOf(used - spent)} />
      </div>
      <p className="text-xs text-muted">
        {balanceLabel(budget)}
        {withGuardrail && ` · guardrail ${guardrail}`}
      </p>
    </div>
  );
}
