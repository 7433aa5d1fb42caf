'use client';

import { Search } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTransition, type ComponentProps, type ReactNode } from 'react';
import { Button, ButtonLink } from '@/components/ui/button';
import { Input, Select } from '@/components/ui/controls';
import { withQuery, type UrlQuery } from '@/components/ui/url';
import { ownTimeZone } from '@/lib/client/bookings';

const PERIODS = {
  '1h': 'An hour ago',
  '24h': 'A day ago',
  '7d': 'A week ago',
  '30d': '30 days ago',
};

/** The address holds the filter, so that a search can be linked to. */
export function AuditFilters({ filter, actions }: { filter: UrlQuery; actions: string[] }) {
  const router = useRouter();
  const [isLoading, startLoading] = useTransition();
  const areas = [...new Set(actions.map((action) => action.replace(/\..*/, '.*')))];

  function apply(form: HTMLFormElement) {
    const typed = Object.fromEntries(
      [...new FormData(form)].map(([name, value]) => [name, (value as string).trim()]),
    );
    const hasDay = [typed.since, typed.until].some((text) => /^\d{4}\D/.test(text ?? ''));
    const ownZone = ownTimeZone();
    const timeZone = hasDay ? (filter.timeZone ?? ownZone) : undefined;
    startLoading(() => router.push(withQuery('/audit', { ...typed, timeZone })));
  }

  // A new key shows a value that a link has changed, and leaves the focus in the other fields.
  const text = (name: string, props: ComponentProps<typeof Input>) => (
    <Input
      key={filter[name]}
      name={name}
      defaultValue={filter[name]}
      maxLength={254}
      autoComplete="off"
      {...props}
    />
  );

  return (
    <form
      role="search"
      aria-label="Audit log"
      className="mb-4 grid grid-cols-2 items-end gap-3 md:grid-cols-4"
      onSubmit={(event) => {
        event.preventDefault();
        apply(event.currentTarget);
      }}
    >
      <Labelled label="Words">{text('search', { placeholder: 'Anywhere in it' })}</Labelled>
      <Labelled label="Who">{text('actor', { placeholder: 'Address or name' })}</Labelled>
      <Labelled label="Action">
        {text('action', { placeholder: 'Any', list: 'audit-actions' })}
      </Labelled>
      <Labelled label="Subject">{text('subject', { placeholder: 'Name or id' })}</Labelled>
      <Labelled label="Since">
        {text('since', { placeholder: '7d or YYYY-MM-DD', list: 'audit-periods' })}
      </Labelled>
      <Labelled label="Until">
        {text('until', { placeholder: 'Now', list: 'audit-periods' })}
      </Labelled>
      <Labelled label="Token">{text('token', { placeholder: 'Name or id' })}</Labelled>
      <Labelled label="Outcome">
        <Select
          key={filter.outcome}
          name="outcome"
          aria-label="Outcome"
          defaultValue={filter.outcome}
        >
          <option value="">Any</option>
          <option value="done">Done</option>
          <option value="refused">Refused</option>
        </Select>
      </Labelled>
      <div className="col-span-full flex flex-wrap items-center gap-2">
        <Button type="submit" variant="primary" icon={<Search />} busy={isLoading}>
          Search
        </Button>
        {Object.values(filter).some(Boolean) && (
          <ButtonLink variant="quiet" href="/audit">
            Clear
          </ButtonLink>
        )}
        {filter.timeZone && (
          <p className="text-dense text-muted">Days are those of {filter.timeZone}.</p>
        )}
      </div>
      <datalist id="audit-actions">
        {[...areas, ...actions].sort().map((action) => (
          <option key={action} value={action} />
        ))}
      </datalist>
      <datalist id="audit-periods">
        {Object.entries(PERIODS).map(([value, label]) => (
          <option key={value} value={value} label={label} />
        ))}
      </datalist>
    </form>
  );
}

function Labelled({ label, children }: { label: string; children: ReactNode }) {
  return (
    <label className="min-w-0">
      <span className="mb-1 block text-xs font-medium text-muted">{label}</span>
      {children}
    </label>
  );
}
