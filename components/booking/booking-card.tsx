import { CalendarClock } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import type { ActionProps } from '@/components/environment/actions';
import { SummaryRow } from '@/components/environment/summary-row';
import { Button } from '@/components/ui/button';
import { Countdown } from '@/components/ui/time';
import { useHydrated } from '@/components/ui/use-hydrated';
import { canManage } from '@/lib/client/access';
import { bookedTime, repeatSentence } from '@/lib/client/bookings';
import { isWaiting } from '@/lib/domain/lifecycle/status';
import { writeDuration } from '@/lib/domain/typed-time';
import { MoveBooking } from './move-booking';

/** Shown until a booking is met, and for as long as it repeats. */
export function BookingCard({ actions, ...acting }: ActionProps & { actions?: ReactNode }) {
  const { environment, onChange } = acting;
  const { id, name, status, booking } = environment;
  const params = { ref: id };
  const start = useAction(() => api.moveBooking({ params, body: { readyBy: 'now' } }), {
    onDone: onChange,
  });
  // The server and the browser need not spell a date alike.
  const hydrated = useHydrated();
  if (!booking || status === 'deleted' || (booking.readyAt && booking.repeat.length === 0))
    return null;
  const { readyBy, startsAt, repeat, note, risk, attempts, readyAt, leaseSeconds } = booking;
  const waits = isWaiting(status);
  const lease =
    leaseSeconds === null
      ? 'It will not expire.'
      : `Its lease is ${writeDuration(leaseSeconds)} from then.`;

  return (
    <SummaryRow
      label="Booking"
      icon={CalendarClock}
      tone={risk ? 'warning' : 'neutral'}
      title={
        <>
          {readyAt ? 'Booked for' : risk ? 'May not be ready by' : 'Ready by'}{' '}
          {hydrated && bookedTime(readyBy, booking)}
        </>
      }
      note={
        <>
          {risk && <p className="text-ink">{risk}</p>}
          {note && <p className="text-warning">{note}</p>}
          {waits && (
            <p>
              {lease} The launch starts <Countdown to={startsAt} />.
            </p>
          )}
          {attempts > 1 && !readyAt && <p>This is its second attempt.</p>}
          {repeat.length > 0 && <p>{hydrated && repeatSentence(booking)}</p>}
        </>
      }
      actions={
        canManage(environment) &&
        (waits || repeat.length > 0) && (
          <>
            {status === 'scheduled' && (
              <Button size="small" busy={start.busy} onClick={() => start.run()}>
                Launch now
              </Button>
            )}
            {waits && <MoveBooking {...acting} />}
            {actions}
            <ConfirmAction
              trigger={<Button size="small">{waits ? 'Cancel booking' : 'Stop repeating'}</Button>}
              title={waits ? `Cancel the booking of ${name}?` : `Stop repeating ${name}?`}
              confirmLabel={waits ? 'Cancel booking' : 'Stop repeating'}
              cancelLabel="Keep it"
              write={() => api.cancelBooking({ params })}
              onDone={onChange}
            >
              {waits
                ? 'Nothing is launched, on this day or any later one.'
                : 'This one runs until its lease ends, and no other follows.'}
            </ConfirmAction>
          </>
        )
      }
    >
      <ProblemBanner error={start.error} />
    </SummaryRow>
  );
}
