import { deadlineNote, scheduleLabel } from '@/lib/client/lease';
import type { Environment, EnvironmentDetail } from '@/lib/contracts/environments';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { isWaiting } from '@/lib/domain/lifecycle/status';
import { columns, section } from './layout';
import { color } from './print';
import { fromNow, localTime } from './time';

export function deadlineLabel(environment: Environment): string {
  const { expiresAt, status } = environment;
  if (isWaiting(status)) return 'its lease starts when it launches';
  const deadline = expiresAt ? `${localTime(expiresAt)} (${fromNow(expiresAt)})` : 'never';
  return [deadline, deadlineNote(environment)].filter(Boolean).join('. ');
}

/** For a column of a table. */
export function briefDeadline({ expiresAt, lease, status, protected: isProtected }: Environment) {
  if (status === 'deleted' || status === 'deleting' || isWaiting(status)) return '-';
  if (!expiresAt) return isProtected ? 'protected' : 'never';
  return lease.overdue ? color.yellow(`overdue, ${fromNow(expiresAt)}`) : fromNow(expiresAt);
}

export function scheduleLine({ schedule, status }: Environment): string | null {
  if (!schedule) return null;
  const [verb, at] =
    status === 'asleep' ? ['Wakes', schedule.nextWakeAt] : ['Sleeps', schedule.nextSleepAt];
  return `${scheduleLabel(schedule)} (${schedule.timeZone}).${at ? ` ${verb} ${fromNow(at)}.` : ''}`;
}

export function notedSection(
  heading: string,
  noted: EnvironmentDetail['sleep']['stops'],
): string[] {
  return section(
    heading,
    columns(noted.map((each) => [pathOf(each), each.resourceType, each.note])),
  );
}

export function protectionWarnings({ stacks }: Environment): string[] {
  return stacks.flatMap(({ protectionError }) =>
    protectionError
      ? color.yellow(
          `Termination protection could not be changed at AWS, and will be tried again. ${protectionError}`,
        )
      : [],
  );
}

export function sleepLines({ sleep }: EnvironmentDetail): string[] {
  if (sleep.stops.length === 0) return ['Nothing in it can sleep.'];
  return [
    ...notedSection('Stops', sleep.stops),
    ...notedSection('Still costs money', sleep.keepsCosting),
  ];
}
