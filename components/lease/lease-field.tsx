import { useId } from 'react';
import { Input } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import { leaseRule, NO_EXPIRY, type LeaseLimits } from '@/lib/domain/lease/limits';
import { guardedNote, offeredLengths } from './lengths';

interface LeaseFieldProps {
  value: string;
  limits: LeaseLimits;
  error: string | undefined;
  /** The longest lease that no guardrail stops. */
  guarded?: number | null;
  isAdmin: boolean;
  set: (typed: string) => void;
}

export function LeaseField({ value, limits, error, guarded, isAdmin, set }: LeaseFieldProps) {
  const list = useId();
  const orNever = isAdmin ? `, or “${NO_EXPIRY}”` : '';
  return (
    <Field
      label="Lease"
      error={error}
      hint={`It is torn down after this long, unless you extend it. Anything ${leaseRule(limits.max)}${orNever}.${guardedNote(guarded, limits.max)}`}
    >
      {(control) => (
        <>
          <Input
            {...control}
            name="ttl"
            list={list}
            className="max-w-48"
            value={value}
            onChange={({ target }) => set(target.value)}
          />
          <datalist id={list}>
            {offeredLengths(limits).map((length) => (
              <option key={length} value={length} />
            ))}
          </datalist>
        </>
      )}
    </Field>
  );
}
