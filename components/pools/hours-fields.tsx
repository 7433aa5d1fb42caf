import { DayPicker } from '@/components/booking/day-picker';
import { Input, Switch } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import { ownTimeZone, WORKING_DAYS } from '@/lib/client/bookings';
import type { Pool } from '@/lib/contracts/pools';

interface HoursFieldsProps {
  hours: Pool['hours'];
  error: string | undefined;
  onChange: (hours: Pool['hours']) => void;
}

const TEXTS = [
  ['from', 'From'],
  ['to', 'To'],
  ['timeZone', 'Time zone'],
] as const;

export function HoursFields({ hours, error, onChange }: HoursFieldsProps) {
  return (
    <div className="space-y-4">
      <label className="flex items-center gap-2">
        <Switch
          checked={hours !== null}
          onChange={({ target }) =>
            onChange(
              target.checked
                ? { days: WORKING_DAYS, from: '08:00', to: '18:00', timeZone: ownTimeZone() }
                : null,
            )
          }
        />
        Only in working hours
      </label>
      {hours && (
        <>
          <DayPicker
            label="Days"
            error={error}
            days={hours.days}
            onChange={(days) => onChange({ ...hours, days })}
          />
          <div className="grid gap-4 sm:grid-cols-3">
            {TEXTS.map(([key, label]) => (
              <Field key={key} label={label}>
                {(control) => (
                  <Input
                    {...control}
                    value={hours[key]}
                    onChange={({ target }) => onChange({ ...hours, [key]: target.value })}
                  />
                )}
              </Field>
            ))}
          </div>
        </>
      )}
    </div>
  );
}
