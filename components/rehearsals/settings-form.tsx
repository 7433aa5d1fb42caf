import { useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { findingsOf, useAction } from '@/components/api/use-action';
import { PresetPicker } from '@/components/launch/preset-picker';
import { Input, Option, Select } from '@/components/ui/controls';
import { DialogSubmit } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { useFocusOnError } from '@/components/ui/use-focus-on-error';
import { ownTimeZone } from '@/lib/client/bookings';
import type { LaunchForms } from '@/lib/contracts/form';
import type { RehearsalSettings } from '@/lib/contracts/rehearsals';
import { LOCAL_TARGET } from '@/lib/contracts/targets';
import { entryOf } from '@/lib/domain/template/types';
import { InputFields, settableFields } from './input-fields';

export interface SettingsFormProps {
  slug: string;
  settings: RehearsalSettings | undefined;
  targets: { name: string; simulated: boolean }[];
  forms: Pick<LaunchForms, 'usual' | 'byTarget'>;
  onSaved: () => void;
}

const FIELDS = ['target', 'nightlyAt', 'timeZone'];

export function SettingsForm({ slug, settings, targets, forms, onSaved }: SettingsFormProps) {
  const [values, setValues] = useState(() => ({
    target: settings && !settings.targetRemoved ? settings.target : LOCAL_TARGET,
    preset: settings?.preset ?? null,
    inputs: settings?.inputs ?? {},
    onPublish: settings?.onPublish ?? true,
    required: settings?.required ?? false,
    isNightly: Boolean(settings?.nightlyAt),
    nightlyAt: settings?.nightlyAt ?? '02:00',
    timeZone: settings?.nightlyAt ? settings.timeZone : ownTimeZone(),
  }));
  const change = (changed: Partial<typeof values>) => setValues({ ...values, ...changed });
  const { target, onPublish, required, isNightly, nightlyAt, timeZone } = values;
  const form = entryOf(forms.byTarget, target) ?? forms.usual;
  const preset = form.presets.find(({ name }) => name === values.preset);
  const isSimulated = targets.some(({ name, simulated }) => name === target && simulated);

  const [refusals, setRefusals] = useState(0);
  const formRef = useFocusOnError(refusals);
  const all = form.form.flatMap(({ parameters }) => parameters);
  const shown = settableFields(form).map(({ name }) => name);
  // What this target fixes is left out. What only another version takes is kept.
  const locked = [...all.map(({ name }) => name), ...(form.hiddenInputs ?? [])];
  const inputs = Object.fromEntries(
    Object.entries(values.inputs).filter(
      ([name]) => shown.includes(name) || !locked.includes(name),
    ),
  );
  const body = {
    ...{ target, inputs, onPublish, required, preset: preset?.name },
    ...(isNightly && { nightlyAt, timeZone }),
  };
  const save = useAction(() => api.putRehearsalSettings({ params: { slug }, body }), {
    onDone: onSaved,
    onRefused: () => setRefusals(refusals + 1),
  });
  const findings = findingsOf(save.error);
  const errorOf = (name: string) => findings.find(({ field }) => field === name)?.message;

  const choice = (key: 'onPublish' | 'required' | 'isNightly', label: string) => (
    <Option
      type="checkbox"
      checked={values[key]}
      onChange={(event) => change({ [key]: event.target.checked })}
    >
      {label}
    </Option>
  );
  const text = (key: 'nightlyAt' | 'timeZone', label: string) => (
    <Field label={label} error={errorOf(key)}>
      {(control) => (
        <Input
          {...control}
          value={values[key]}
          onChange={(event) => change({ [key]: event.target.value })}
        />
      )}
    </Field>
  );

  return (
    <Form
      ref={formRef}
      aria-label="Rehearsal settings"
      className="space-y-4"
      onSubmit={() => save.run()}
    >
      <Field
        label="Target"
        error={errorOf('target')}
        hint={
          isSimulated &&
          'A simulated pass shows that the template holds together, but not that AWS will take it.'
        }
      >
        {(control) => (
          <Select
            {...control}
            value={target}
            onChange={(event) => change({ target: event.target.value })}
          >
            {targets.map(({ name, simulated }) => (
              <option key={name} value={name}>
                {simulated ? `${name} (Simulated)` : name}
              </option>
            ))}
          </Select>
        )}
      </Field>
      <Field label="When" hint="A curator can also start one at any time.">
        {(control) => (
          <div {...control} role="group" className="grid gap-2 sm:grid-cols-3">
            {choice('onPublish', 'On publishing')}
            {choice('isNightly', 'Nightly')}
            {choice('required', 'Require a pass to go live')}
          </div>
        )}
      </Field>
      {isNightly && (
        <div className="grid gap-4 sm:grid-cols-2">
          {text('nightlyAt', 'Time of day')}
          {text('timeZone', 'Time zone')}
        </div>
      )}
      {form.presets.length > 0 && (
        <PresetPicker
          presets={form.presets}
          chosen={preset?.name}
          onChange={(name) => change({ preset: name ?? null })}
        />
      )}
      <InputFields
        {...{ form, findings }}
        preset={preset?.inputs ?? {}}
        values={values.inputs}
        onChange={(changed) => change({ inputs: changed })}
      />
      <ProblemBanner
        error={save.error}
        isShown={({ field = '', input = '' }) => FIELDS.includes(field) || shown.includes(input)}
      />
      <DialogSubmit label="Save" busy={save.busy} />
    </Form>
  );
}
