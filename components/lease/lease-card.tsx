import { Hourglass, Infinity as Endless, ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import { Release } from '@/components/adoption/release';
import { ProblemBanner } from '@/components/api/problem-banner';
import type { ActionProps } from '@/components/environment/actions';
import { SummaryRow } from '@/components/environment/summary-row';
import { Button } from '@/components/ui/button';
import { Countdown, useClockText } from '@/components/ui/time';
import { replaceInAddress } from '@/components/ui/use-address';
import { useHydrated } from '@/components/ui/use-hydrated';
import { canManage } from '@/lib/client/access';
import { ownTimeZone } from '@/lib/client/bookings';
import { deadlineNote } from '@/lib/client/lease';
import { canRelease } from '@/lib/client/standing';
import { isAtRest } from '@/lib/domain/lifecycle/status';
import { localTime } from '@/lib/domain/notices/wording';
import { ChangeLease } from './change-lease';
import { extensionOf, isEndingSoon } from './lengths';
import { Protection } from './protection';
import { useQuickLease } from './use-quick-lease';

/** When an environment expires, and the ways to change that. */
export function LeaseCard({ isAdmin, ...acting }: ActionProps & { isAdmin: boolean }) {
  const { environment } = acting;
  const { expiresAt, lease, status, stacks } = environment;
  const hydrated = useHydrated();
  const isSoon = useClockText((now) => (isEndingSoon(environment, now) ? 'soon' : '')) !== '';
  const isPast = useClockText((now) => (Date.parse(expiresAt ?? '') <= now ? 'past' : '')) !== '';
  const extension = useClockText((now) => extensionOf(lease, now).label);
  const [typed, setTyped] = useState('');
  const extend = useQuickLease(acting, (ttl) => {
    // Nobody asks an approver for 3d 23h 59m 21s.
    setTyped(ttl.replace(/ \d+s$/, ''));
    replaceInAddress({ do: 'extend' });
  });
  const canChange = canManage(environment) && !environment.protected;
  const icon = environment.protected ? ShieldCheck : expiresAt ? Hourglass : Endless;
  const protectionError = stacks.find((stack) => stack.protectionError)?.protectionError;

  return (
    <SummaryRow
      label="Lease"
      icon={icon}
      tone={isSoon ? 'warning' : 'neutral'}
      title={
        expiresAt ? (
          <>
            {isPast ? 'Was due' : 'Expires'} <Countdown to={expiresAt} />
          </>
        ) : (
          'Does not expire'
        )
      }
      note={
        <>
          {expiresAt && hydrated && `${localTime(new Date(expiresAt), ownTimeZone())}. `}
          {deadlineNote(environment) ?? (!expiresAt && 'It stays until someone tears it down.')}
        </>
      }
      actions={
        <>
          {canChange && lease.endsAt && (
            <Button
              size="small"
              variant={isSoon ? 'primary' : 'secondary'}
              busy={extend.busy}
              onClick={() => extend.run(extensionOf(lease, Date.now()).ttl)}
            >
              {extension}
            </Button>
          )}
          {canChange && <ChangeLease {...acting} {...{ typed, setTyped }} isAdmin={isAdmin} />}
          {isAdmin && (isAtRest(status) || environment.protected) && <Protection {...acting} />}
          {isAdmin && canRelease(environment) && <Release environment={environment} />}
        </>
      }
    >
      {protectionError && (
        <p className="text-dense wrap-anywhere text-warning">
          Termination protection could not be changed at AWS, and will be tried again.{' '}
          {protectionError}
        </p>
      )}
      <ProblemBanner error={extend.error} />
    </SummaryRow>
  );
}
