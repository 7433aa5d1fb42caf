import { fewOf } from '@/lib/domain/collections';
import { dollars } from '@/lib/domain/cost/dollars';
import { HOURS_PER_MONTH } from '@/lib/domain/cost/rates';
import { totalLabel } from '@/lib/domain/cost/wording';
import { DAY, readTimeOfDay, WEEKDAYS } from '@/lib/domain/typed-time';
import { secondsOpen } from './plan';

interface Kept {
  size: number;
  hours: { days: readonly string[]; from: string; to: string } | null;
}

/** What a full pool costs while nobody takes from it, given the estimate for one member. */
export function idleCostOf(
  estimate: { hourly: number; unpriced: number; usagePriced: number },
  { size, hours }: Kept,
): string {
  const hourly = estimate.hourly * size;
  const share = shareOfWeek(hours);
  const monthly =
    share === undefined ? undefined : `${dollars(hourly * share * HOURS_PER_MONTH)} a month`;
  return totalLabel({ ...estimate, hourly }, monthly);
}

/** Unknown while a time is half typed. */
function shareOfWeek(hours: Kept['hours']): number | undefined {
  if (!hours) return 1;
  const [from, to] = [readTimeOfDay(hours.from), readTimeOfDay(hours.to)];
  if (!from || !to) return undefined;
  return (hours.days.length * secondsOpen(from, to)) / (WEEKDAYS.length * DAY);
}

export function twinWarning(twins: string[]): string {
  const subject = twins.length > 1 ? 'The pools' : 'The pool';
  return `${subject} ${fewOf(twins, 'conjunction')} ${twins.length > 1 ? 'have' : 'has'} the same blueprint, target and inputs. A launch takes from any of them, and each pays for its own members.`;
}
