'use client';

import { Countdown, useClockText } from '@/components/ui/time';
import type { Environment } from '@/lib/contracts/environments';
import { canTearDown, isWaiting } from '@/lib/domain/lifecycle/status';
import { isEndingSoon } from './lengths';

/** For a row of a list. `prefix` stands in for a column's heading. */
export function Deadline({ environment, prefix }: { environment: Environment; prefix?: string }) {
  const { status, expiresAt, lease } = environment;
  const tone = useClockText((now) =>
    isEndingSoon(environment, now) ? 'font-medium text-warning' : 'text-muted',
  );
  if (!canTearDown(status) || isWaiting(status)) return null;
  if (!expiresAt)
    return <span className={tone}>{environment.protected ? 'Protected' : 'No expiry'}</span>;
  return (
    <span className={tone}>
      {lease.overdue ? 'Overdue · ' : prefix}
      <Countdown to={expiresAt} />
    </span>
  );
}
