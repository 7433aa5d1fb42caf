'use client';

import { useRouter } from 'next/navigation';
import { useEffect, useState } from 'react';
import { Select } from '@/components/ui/controls';
import { SearchBox } from '@/components/ui/search-box';
import { withQuery } from '@/components/ui/url';
import { useHydrated } from '@/components/ui/use-hydrated';
import { useSettled } from '@/components/ui/use-settled';
import { ORIGIN_LABELS } from '@/lib/domain/cost/rates';

interface Props {
  region: string;
  regions: string[];
  origin?: string;
  search?: string;
}

export function RateFilters({ region, regions, origin = '', search = '' }: Props) {
  const router = useRouter();
  const disabled = !useHydrated();
  const [typed, setTyped] = useState(search);
  const settled = useSettled(typed, 250);
  useEffect(() => {
    if (settled !== search)
      router.replace(withQuery('/rates', { region, origin, search: settled }));
  }, [router, region, origin, search, settled]);
  const change = (changes: { region?: string; origin?: string }) =>
    router.replace(withQuery('/rates', { region, origin, search: settled, ...changes }));
  return (
    <div className="flex flex-wrap gap-2">
      <SearchBox label="Search rates" value={typed} onChange={setTyped} />
      <Select
        aria-label="Region"
        className="max-sm:flex-1"
        disabled={disabled}
        value={region}
        onChange={({ target }) => change({ region: target.value })}
      >
        {regions.map((each) => (
          <option key={each}>{each}</option>
        ))}
      </Select>
      <Select
        aria-label="Origin"
        className="max-sm:flex-1"
        disabled={disabled}
        value={origin}
        onChange={({ target }) => change({ origin: target.value })}
      >
        <option value="">Any origin</option>
        {Object.entries(ORIGIN_LABELS).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </Select>
    </div>
  );
}
