import type { Budget } from '@/lib/contracts/budgets';
import { dollars } from '@/lib/domain/cost/dollars';

export function usedOf({ spent, committed }: Budget): number {
  return spent + committed;
}

export function usageLabel(budget: Budget): string {
  return `${dollars(usedOf(budget))} of ${dollars(budget.amount)}`;
}

export function balanceLabel(budget: Budget): string {
  const left = budget.amount - usedOf(budget);
  const balance = left < 0 ? `${dollars(-left)} over` : `${dollars(left)} left`;
  return `${dollars(budget.spent)} spent, ${dollars(budget.committed)} committed, ${balance}`;
}
