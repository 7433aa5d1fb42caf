import type { ComponentProps, ReactNode } from 'react';
import { useFormContext, useFormState } from 'react-hook-form';
import { Input } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import type { ProviderValues } from './provider-values';

interface TextFieldProps extends ComponentProps<'input'> {
  name: Exclude<keyof ProviderValues, 'mappings'>;
  label: string;
  hint?: ReactNode;
  validate?: (typed: string) => string | undefined;
}

export function TextField({ name, label, hint, validate, className, ...props }: TextFieldProps) {
  const { register } = useFormContext<ProviderValues>();
  const { errors } = useFormState<ProviderValues>({ name });
  return (
    <Field {...{ label, hint, className }} error={errors[name]?.message}>
      {(control) => (
        <Input
          {...control}
          {...props}
          {...register(name, { validate: (typed) => validate?.(String(typed)) })}
        />
      )}
    </Field>
  );
}

export function Section({
  title,
  hint,
  children,
}: {
  title: string;
  hint: string;
  children: ReactNode;
}) {
  return (
    <section className="space-y-4 border-t pt-4">
      <div>
        <h3 className="font-semibold">{title}</h3>
        <p className="text-dense text-muted">{hint}</p>
      </div>
      {children}
    </section>
  );
}
