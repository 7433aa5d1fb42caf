import { Input, Select } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import type { FormField, LaunchForm } from '@/lib/domain/blueprint/form';
import type { Inputs } from '@/lib/domain/blueprint/inputs';
import { fewOf } from '@/lib/domain/collections';
import type { Finding } from '@/lib/domain/finding';
import { entryOf } from '@/lib/domain/template/types';

interface InputFieldsProps {
  form: LaunchForm;
  preset: Inputs;
  values: Inputs;
  findings: Finding[];
  onChange: (values: Inputs) => void;
}

export function settableFields({ form }: LaunchForm): FormField[] {
  return form.flatMap(({ parameters }) =>
    parameters.filter(({ secret, fixed }) => !secret && !fixed),
  );
}

/** An empty field follows the preset or the default, also as later versions change those. */
export function InputFields({ form, preset, values, findings, onChange }: InputFieldsProps) {
  const fields = settableFields(form);
  const madeUp = form.form
    .flatMap(({ parameters }) => parameters)
    .filter(({ name, secret, required }) => secret && required && !Object.hasOwn(preset, name))
    .map(({ label }) => label);
  if (fields.length === 0 && madeUp.length === 0) return null;

  function change(name: string, value: string) {
    const others = Object.entries(values).filter(([other]) => other !== name);
    onChange(Object.fromEntries(value === '' ? others : [...others, [name, value]]));
  }

  return (
    <section aria-label="Inputs" className="grid gap-4 border-t pt-4 sm:grid-cols-2">
      {fields.map(({ name, label, choices, list, default: usual }) => {
        const fallback = entryOf(preset, name) ?? usual;
        const given = {
          value: entryOf(values, name) ?? '',
          onChange: (event: { target: { value: string } }) => change(name, event.target.value),
        };
        return (
          <Field
            key={name}
            label={label}
            aside={fallback === undefined && <span className="text-xs text-muted">Required</span>}
            error={findings.find(({ input }) => input === name)?.message}
          >
            {(control) =>
              choices && !list ? (
                <Select {...control} {...given}>
                  <option value="">
                    {fallback === undefined ? 'Choose…' : `Default (${fallback})`}
                  </option>
                  {choices
                    .filter(({ value }) => value !== '')
                    .map(({ value, label: text }) => (
                      <option key={value} value={value}>
                        {text}
                      </option>
                    ))}
                </Select>
              ) : (
                <Input {...control} {...given} placeholder={fallback} />
              )
            }
          </Field>
        );
      })}
      {madeUp.length > 0 && (
        <p className="text-dense text-muted sm:col-span-2">
          Each run makes up a new value for {fewOf(madeUp, 'conjunction')}. No secret is stored
          here.
        </p>
      )}
    </section>
  );
}
