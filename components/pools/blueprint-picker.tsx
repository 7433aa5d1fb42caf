'use client';

import { useRouter } from 'next/navigation';
import { Select } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import { withQuery } from '@/components/ui/url';

export function BlueprintPicker({
  slugs,
  chosen,
}: {
  slugs: string[];
  chosen: string | undefined;
}) {
  const router = useRouter();
  return (
    <Field label="Blueprint" hint="The pool follows its current version." className="mb-4 card p-4">
      {(control) => (
        <Select
          {...control}
          value={chosen ?? ''}
          onChange={({ target }) =>
            router.replace(withQuery('/add-pool', { blueprint: target.value }))
          }
        >
          {!chosen && <option value="">Choose one…</option>}
          {slugs.map((slug) => (
            <option key={slug}>{slug}</option>
          ))}
        </Select>
      )}
    </Field>
  );
}
