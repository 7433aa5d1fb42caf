import { Button } from '@/components/ui/button';
import { Input, Switch } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import { bookedTime, WORKING_DAYS } from '@/lib/client/bookings';
import type { BookingPlan } from '@/lib/contracts/bookings';
import type { Finding } from '@/lib/domain/finding';
import { DayPicker } from './day-picker';
import type { When } from './use-timing';

interface WhenFieldsProps {
  when: When;
  plan: BookingPlan | undefined;
  fault: Finding | undefined;
  set: (when: When) => void;
}

export function WhenFields({ when, plan, fault, set }: WhenFieldsProps) {
  const earliest = fault?.suggestion;
  return (
    <div className="space-y-4">
      <Field
        label="Ready by"
        aside={<span className="text-dense text-muted">in {when.timeZone}</span>}
        error={fault?.message}
        hint={plan && <Plan plan={plan} />}
      >
        {(control) => (
          <div className="flex flex-wrap gap-2">
            <Input
              {...control}
              type="datetime-local"
              className="max-w-60"
              value={when.readyBy}
              onChange={({ target }) => set({ ...when, readyBy: target.value })}
            />
            {earliest && (
              <Button onClick={() => set({ ...when, readyBy: earliest.replace(' ', 'T') })}>
                Take the earliest
              </Button>
            )}
          </div>
        )}
      </Field>
      <label className="flex items-center gap-2">
        <Switch
          checked={when.repeat.length > 0}
          onChange={({ target }) => set({ ...when, repeat: target.checked ? WORKING_DAYS : [] })}
        />
        Repeat
      </label>
      {when.repeat.length > 0 && (
        <DayPicker
          label="On these days"
          hint="Each day gets a fresh environment of this name, once the last one is gone."
          days={when.repeat}
          onChange={(repeat) => set({ ...when, repeat })}
        />
      )}
    </div>
  );
}

function Plan({ plan }: { plan: BookingPlan }) {
  return (
    <>
      {plan.note && <p className="text-warning">{plan.note}</p>}
      {plan.hasRoomToRetry
        ? `The launch starts on ${bookedTime(plan.startsAt, plan)}, which leaves room for one retry.`
        : 'The launch starts at once, and a retry would make it late.'}
    </>
  );
}
