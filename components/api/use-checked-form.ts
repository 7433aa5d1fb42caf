import { useState } from 'react';
import { useFocusOnError } from '@/components/ui/use-focus-on-error';
import { namesOneOf } from './field-errors';
import { findingsOf, useAction } from './use-action';

/**
 * A small form's write. `faults` has a key for each of its fields, as the request names it, and
 * says what is wrong with it. Those show once it is submitted, as does what the portal refuses.
 */
export function useCheckedForm<Field extends string, Result>(
  faults: Record<Field, string | false | undefined>,
  write: () => Promise<Result>,
  options: { onDone?: (result: Result) => void; leavesPage?: boolean } = {},
) {
  const [refusals, setRefusals] = useState(0);
  const refuse = () => setRefusals((count) => count + 1);
  const ref = useFocusOnError(refusals);
  const action = useAction(write, {
    ...options,
    onDone(result) {
      setRefusals(0);
      options.onDone?.(result);
    },
    onRefused: refuse,
  });

  return {
    busy: action.busy,
    result: action.result,
    problem: { error: action.error, isShown: namesOneOf(Object.keys(faults)) },
    errorOn: (field: Field): string | undefined =>
      (refusals > 0 && faults[field]) ||
      findingsOf(action.error).find((finding) => finding.field === field)?.message,
    props: {
      ref,
      onSubmit() {
        if (Object.values(faults).some(Boolean)) refuse();
        else action.run();
      },
      onChange: () => void (action.error && action.reset()),
    },
  };
}
