import { X } from 'lucide-react';
import { Select } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';

interface NamePickerProps {
  label: string;
  /** What it means to choose none. */
  whenNone: string;
  hint?: string;
  known: string[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

/** Picks a few names out of what may be hundreds. */
export function NamePicker({ label, whenNone, hint, known, chosen, onChange }: NamePickerProps) {
  return (
    <Field label={label} hint={hint} className="min-w-0">
      {(control) => (
        <>
          <Select
            {...control}
            value=""
            onChange={({ target }) => onChange([...chosen, target.value])}
          >
            <option value="">{chosen.length > 0 ? 'Add another…' : whenNone}</option>
            {known
              .filter((name) => !chosen.includes(name))
              .map((name) => (
                <option key={name}>{name}</option>
              ))}
          </Select>
          <div className="mt-2 flex flex-wrap gap-1.5 empty:hidden">
            {chosen.map((name) => (
              <button
                key={name}
                type="button"
                aria-label={`Remove ${name} from ${label}`}
                className="inline-flex min-h-6 items-center gap-1 rounded-md bg-accent-soft px-2 text-dense wrap-anywhere hover:bg-sunken"
                onClick={() => onChange(chosen.filter((each) => each !== name))}
              >
                {name}
                <X className="size-3" />
              </button>
            ))}
          </div>
        </>
      )}
    </Field>
  );
}
