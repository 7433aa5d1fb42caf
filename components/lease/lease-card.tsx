import { Hourglass, Infinity as Endless, ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import { Release } from '@/components/adoption/release';
import { ProblemBanner } from '@/components/api/problem-banner';
import type { ActionProps } from '@/components/environment/actions';
import { Button } from '@/components/ui/button';
import { exactTime } from '@/components/ui/format';
import { Countdown, useClockText } from '@/components/ui/time';
import { replaceInAddress } from '@/components/ui/use-address';
import { useHydrated } from '@/components/ui/use-hydrated';
import { canManage } from '@/lib/client/access';
import { deadlineNote } from '@/lib/client/lease';
import { canRelease } from '@/lib/client/standing';
import { isAtRest } from '@/lib/domain/lifecycle/status';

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
  const Icon = environment.protected ? ShieldCheck : expiresAt ? Hourglass : Endless;
  const protectionError = stacks.find((stack) => stack.protectionError)?.protectionError;

  return (
    <section
      aria-label="Lease"
      className={`space-y-3 px-4 py-3 ${isSoon ? 'bg-warning-soft' : ''}`}
    >
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        <div className="flex min-w-0 flex-1 basis-56 gap-3">
          <Icon className={`mt-0.5 ${isSoon ? 'text-warning' : 'text-muted'}`} />
          <div className="min-w-0">
            <p className="font-medium">
              {expiresAt ? (
                <>
                  {isPast ? 'Was due' : 'Expires'} <Countdown to={expiresAt} />
                </>
              ) : (
                'Does not expire'
              )}
            </p>
            <p className="min-h-5 text-dense wrap-anywhere text-muted">
              {expiresAt && hydrated && `${exactTime(expiresAt)}. `}
              {deadlineNote(environment) ?? (!expiresAt && 'It stays until someone tears it down.')}
            </p>
          </div>
        </div>
        <div className="flex flex-wrap gap-2">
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
        </div>
      </div>
      {protectionError && (
        <p className="text-dense wrap-anywhere text-warning">
          Termination protection could not be changed at AWS, and will be tried again.{' '}
          {protectionError}
        </p>
      )}
      <ProblemBanner error={extend.error} />
    </section>
  );
}
