import { useQuery } from '@tanstack/react-query';
import { Search, SearchX } from 'lucide-react';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/controls';
import { EmptyState } from '@/components/ui/empty-state';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { useAddress } from '@/components/ui/use-address';
import { useFocusOnError } from '@/components/ui/use-focus-on-error';
import { ResourcePicker } from './resource-picker';

/** Finds the scanned resources that have a tag. */
export function TagSearch({ target }: { target: string }) {
  const [{ tagKey = '', tagValue }, onAddress] = useAddress(['tagKey', 'tagValue']);
  const [key, setKey] = useState(tagKey);
  const [value, setValue] = useState(tagValue ?? '');
  const [refusals, setRefusals] = useState(0);
  const formRef = useFocusOnError(refusals);
  const filter = { tagKey, tagValue };
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ['scanned', target, filter],
    queryFn: ({ signal }) =>
      api.listScannedResources({ params: { name: target }, query: filter, signal }),
    enabled: tagKey !== '',
    refetchOnWindowFocus: false,
    gcTime: 0,
  });

  function find() {
    if (!key.trim()) return setRefusals(refusals + 1);
    const next = { tagKey: key.trim(), tagValue: value.trim() || undefined };
    if (next.tagKey === tagKey && next.tagValue === tagValue) void refetch();
    else onAddress(next);
  }

  return (
    <>
      <Form
        ref={formRef}
        aria-label="Find by tag"
        className="grid items-start gap-3 card p-4 sm:grid-cols-[1fr_1fr_auto]"
        onSubmit={() => find()}
      >
        <Field label="Tag key" error={refusals > 0 && !key.trim() && 'Give the key of a tag.'}>
          {(control) => (
            <Input
              {...control}
              maxLength={128}
              placeholder="e.g. project"
              value={key}
              onChange={(event) => setKey(event.target.value)}
            />
          )}
        </Field>
        <Field label="Tag value">
          {(control) => (
            <Input
              {...control}
              maxLength={256}
              placeholder="Any"
              value={value}
              onChange={(event) => setValue(event.target.value)}
            />
          )}
        </Field>
        <Button type="submit" className="sm:mt-6.5" icon={<Search />} busy={isFetching}>
          Find
        </Button>
      </Form>
      <ProblemBanner error={error} />
      {data?.items.length === 0 && (
        <EmptyState icon={SearchX} title="Nothing has that tag">
          Only resources that are in no stack are listed. Capitals count in a tag.
        </EmptyState>
      )}
      {data && data.items.length > 0 && (
        <ResourcePicker key={JSON.stringify(filter)} {...{ target, filter }} found={data.items} />
      )}
    </>
  );
}
