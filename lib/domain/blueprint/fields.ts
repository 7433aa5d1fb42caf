import { entryOf } from '@/lib/domain/template/types';
import type { FormField, Preset } from './form';

/** The inputs of a blueprint or of its launch form, out of their groups. */
export function fieldsOf<Field>({ form }: { form: { parameters: Field[] }[] }): Field[] {
  return form.flatMap(({ parameters }) => parameters);
}

/** A preset's value takes the place of a field's default. */
export function withPreset(field: FormField, preset: Preset | undefined): FormField {
  const value = preset && entryOf(preset.inputs, field.name);
  if (value === undefined) return field;
  return { ...field, required: false, default: field.secret ? undefined : value };
}

/** Those of some inputs that narrow a field's list. */
export function narrowing<Value>({ lookup }: FormField, inputs: Record<string, Value>) {
  return Object.fromEntries(
    Object.entries(inputs).filter(([name]) => lookup?.dependsOn.includes(name)),
  );
}
