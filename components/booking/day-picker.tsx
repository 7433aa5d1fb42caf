import { Option } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import { WEEKDAYS, type Weekday } from '@/lib/domain/typed-time';

interface DayPickerProps {
  label: string;
  days: Weekday[];
  hint?: string;
  error?: string;
  onChange: (days: Weekday[]) => void;
}

export function DayPicker({ days, onChange, ...field }: DayPickerProps) {
  return (
    <Field {...field}>
      {(control) => (
        <div
          {...control}
          role="group"
          className="grid grid-cols-[repeat(auto-fill,minmax(4.75rem,1fr))] gap-2"
        >
          {WEEKDAYS.map((day) => (
            <Option
              key={day}
              type="checkbox"
              className="capitalize"
              checked={days.includes(day)}
              onChange={({ target }) =>
                onChange(
                  WEEKDAYS.filter((each) => (each === day ? target.checked : days.includes(each))),
                )
              }
            >
              {day}
            </Option>
          ))}
        </div>
      )}
    </Field>
  );
}
