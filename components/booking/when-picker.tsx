import { Option } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import { tomorrowMorning, type Timing } from './use-timing';
import { WhenFields } from './when-fields';

export function WhenPicker({ when, set, ...reading }: Timing) {
  return (
    <>
      <Field label="When">
        {(control) => (
          <div {...control} role="radiogroup" className="grid grid-cols-2 gap-2 sm:max-w-96">
            <Option type="radio" name="when" checked={!when} onChange={() => set(undefined)}>
              Now
            </Option>
            <Option
              type="radio"
              name="when"
              checked={Boolean(when)}
              onChange={() => set(tomorrowMorning())}
            >
              Book for later
            </Option>
          </div>
        )}
      </Field>
      {when && <WhenFields {...{ when, set, ...reading }} />}
    </>
  );
}
