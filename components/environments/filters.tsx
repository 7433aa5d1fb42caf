'use client';

import { useRouter } from 'next/navigation';
import { useEffect, useOptimistic, useState, useTransition } from 'react';
import { ENVIRONMENT_LOOKS } from '@/components/environment/status-looks';
import { Select } from '@/components/ui/controls';
import { SearchBox } from '@/components/ui/search-box';
import { withQuery, type UrlQuery } from '@/components/ui/url';
import { useHydrated } from '@/components/ui/use-hydrated';
import { STATUS_BY_JOB, WAITING_STATUSES } from '@/lib/domain/lifecycle/status';

const TYPING_PAUSE_MS = 250;
const STATUSES = [
  ...WAITING_STATUSES,
  ...new Set(Object.values(STATUS_BY_JOB).flatMap((statuses) => Object.values(statuses))),
];

export function Filters({ query }: { query: UrlQuery }) {
  const router = useRouter();
  const hydrated = useHydrated();
  const [, startTransition] = useTransition();
  const [shown, setShown] = useOptimistic(query);
  /** Text that is still being typed, and so is not in the URL yet. */
  const [typing, setTyping] = useState<string>();

  function apply(change: UrlQuery) {
    const next = { ...shown, search: typing ?? shown.search, ...change, cursor: undefined };
    setTyping(undefined);
    startTransition(() => {
      setShown(next);
      router.replace(withQuery('/environments', next), { scroll: false });
    });
  }

  useEffect(() => {
    if (typing === undefined) return;
    const timer = setTimeout(() => apply({}), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });

  return (
    <div className="mb-4 flex flex-wrap gap-2">
      <SearchBox
        label="Search by name or blueprint"
        value={typing ?? shown.search ?? ''}
        onChange={setTyping}
      />
      <Select
        aria-label="Status"
        className="max-sm:flex-1 max-sm:basis-2/5"
        disabled={!hydrated}
        value={shown.status ?? ''}
        onChange={(event) => apply({ status: event.target.value })}
      >
        <option value="">All but deleted</option>
        {STATUSES.map((status) => (
          <option key={status} value={status}>
            {ENVIRONMENT_LOOKS[status].label}
          </option>
        ))}
      </Select>
      <Select
        aria-label="Version"
        className="max-sm:flex-1 max-sm:basis-2/5"
        disabled={!hydrated}
        value={shown.outdated === 'true' ? 'true' : ''}
        onChange={(event) => apply({ outdated: event.target.value })}
      >
        <option value="">Any version</option>
        <option value="true">Outdated</option>
      </Select>

      <Select
        aria-label="Owner"
        className="max-sm:flex-1 max-sm:basis-2/5"
        disabled={!hydrated}
        value={shown.owner ?? ''}
        onChange={(event) => apply({ owner: event.target.value })}
      >
        <option value="">Any owner</option>
        <option value="me">Mine</option>
      </Select>
    </div>
  );
}
