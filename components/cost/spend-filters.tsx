'use client';

import { useRouter } from 'next/navigation';
import { Button } from '@/components/ui/button';
import { Input, Select } from '@/components/ui/controls';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { Link } from '@/components/ui/link';
import { withQuery, type UrlQuery } from '@/components/ui/url';
import type { SpendReport } from '@/lib/contracts/spend';

type Props = Pick<SpendReport, 'by' | 'tag' | 'from' | 'to' | 'tagKeys'> & {
  query: UrlQuery;
  periods: { label: string; query: UrlQuery }[];
};

const GROUPS = {
  team: 'Team',
  owner: 'Owner',
  blueprint: 'Blueprint',
  tag: 'Blueprint tag',
  target: 'Target',
  environment: 'Environment',
};
const NO_PERIOD = { month: undefined, from: undefined, to: undefined };

export function SpendFilters({ by, tag, from, to, tagKeys, query, periods }: Props) {
  const router = useRouter();
  const addressWith = (changes: UrlQuery) => withQuery('/spend', { ...query, ...changes });
  const keys = [...new Set([...tagKeys, ...(tag ? [tag] : [])])];
  return (
    <Form
      aria-label="Report"
      className="flex flex-wrap items-end gap-3"
      onSubmit={(event) => {
        const days = Object.fromEntries(new FormData(event.currentTarget)) as UrlQuery;
        router.push(addressWith({ ...NO_PERIOD, ...days }));
      }}
    >
      <Field label="Group by" className="w-full sm:w-52">
        {(control) => (
          <Select
            {...control}
            value={tag ? `tag:${tag}` : by}
            onChange={({ target: { value } }) => {
              const [grouping, ...key] = value.split(':');
              router.push(addressWith({ by: grouping, tag: key.join(':') }));
            }}
          >
            {Object.entries(GROUPS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
            {keys.length > 0 && (
              <optgroup label="A tag of the resources">
                {keys.map((key) => (
                  <option key={key} value={`tag:${key}`}>
                    Tag {key}
                  </option>
                ))}
              </optgroup>
            )}
          </Select>
        )}
      </Field>
      <Field label="From" className="max-sm:flex-1">
        {(control) => <Input {...control} key={from} type="date" name="from" defaultValue={from} />}
      </Field>
      <Field label="To" className="max-sm:flex-1">
        {(control) => <Input {...control} key={to} type="date" name="to" defaultValue={to} />}
      </Field>
      <Button type="submit">Show</Button>
      <div className="flex h-9 items-center gap-4 text-dense sm:ml-auto">
        {periods.map((period) => (
          <Link
            key={period.label}
            className="link"
            href={addressWith({ ...NO_PERIOD, ...period.query })}
          >
            {period.label}
          </Link>
        ))}
      </div>
    </Form>
  );
}
