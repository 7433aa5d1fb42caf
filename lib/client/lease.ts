import type { Environment } from '@/lib/contracts/environments';
import type { ScheduleView } from '@/lib/contracts/sleep';
import { WEEKDAYS } from '@/lib/domain/typed-time';

/** Why an environment's deadline is not simply the end of its lease. */
export function deadlineNote({ lease, expiresAt, protected: isProtected }: Environment) {
  const importers = lease.importers.map(({ name }) => name).join(', ');
  if (isProtected) return 'It is protected.';
  if (importers && lease.endsAt && lease.endsAt !== expiresAt)
    return `It is kept for ${importers}, which ${lease.importers.length === 1 ? 'imports' : 'import'} from it.`;
  if (lease.overdue) return 'Its lease has run out.';
  return importers ? `It is in use by ${importers}, and does not go first.` : undefined;
}

/** Such as `Mon–Fri, 09:00 to 21:00`. */
export function scheduleLabel({ days, wakeAt, sleepAt }: ScheduleView): string {
  const names = days.map((day) => day.charAt(0).toUpperCase() + day.slice(1));
  const isRange = days.length > 2 && WEEKDAYS.join().includes(days.join());
  const when = isRange ? `${names[0]}–${names.at(-1)}` : names.join(', ');
  return `${days.length === WEEKDAYS.length ? 'Every day' : when}, ${wakeAt} to ${sleepAt}${sleepAt <= wakeAt ? ' the next day' : ''}`;
}

export const EXPIRY_NEEDS_PORTAL =
  'Leases expire only while this portal is running. While it is stopped, or its machine sleeps, environments stay up and cost money.';
