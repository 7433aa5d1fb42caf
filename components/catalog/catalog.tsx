'use client';

import { Boxes, SearchX } from 'lucide-react';
import { usePools } from '@/components/pools/use-pools';
import { Button } from '@/components/ui/button';
import { Select } from '@/components/ui/controls';
import { EmptyState } from '@/components/ui/empty-state';
import { SearchBox } from '@/components/ui/search-box';
import { useAddress } from '@/components/ui/use-address';
import { useHydrated } from '@/components/ui/use-hydrated';
import type { Blueprint } from '@/lib/contracts/blueprints';
import type { Pool } from '@/lib/contracts/pools';
import { matchesSearch } from '@/lib/domain/blueprint/search';
import { canCurate, type Role } from '@/lib/domain/roles';
import { BlueprintCard } from './blueprint-card';
import { TagFilter } from './tag-filter';
import { useForecasts } from './use-forecasts';

/** The first is what developers see. */
const SHELVES = [
  { value: '', label: 'In the catalog', statuses: ['published', 'deprecated'] },
  { value: 'deprecated', label: 'Deprecated', statuses: ['deprecated'] },
  { value: 'draft', label: 'Unpublished', statuses: ['draft'] },
  { value: 'archived', label: 'Archived', statuses: ['archived'] },
];

interface CatalogProps {
  blueprints: Blueprint[];
  role: Role;
  pools: Pool[];
  /** Whether the reader can launch anywhere. */
  launches: boolean;
}

export function Catalog({ blueprints, role, launches, pools }: CatalogProps) {
  const warm = usePools(pools).filter(({ ready }) => ready > 0);
  const hydrated = useHydrated();
  const [filters, filterBy] = useAddress(['search', 'tag', 'status']);
  const forecasts = useForecasts();
  const shelves = SHELVES.map((shelf) => ({
    ...shelf,
    holds: blueprints.filter(({ status }) => shelf.statuses.includes(status)),
  })).filter(({ value, holds }) => !value || holds.length > 0);
  const shelf = shelves.find(({ value }) => value === filters.status) ?? shelves[0];
  const offered = shelf?.holds ?? [];
  const shown = offered
    .filter((blueprint) => matchesSearch(blueprint, filters))
    .sort((a, b) => Number(a.status === 'deprecated') - Number(b.status === 'deprecated'));

  return (
    <div className="space-y-4">
      {blueprints.length > 0 && (
        <div className="flex flex-wrap items-center gap-x-2 gap-y-3">
          <SearchBox
            label="Search blueprints"
            value={filters.search ?? ''}
            onChange={(search) => filterBy({ search })}
          />
          {canCurate(role) && shelves.length > 1 && (
            <Select
              aria-label="Status"
              className="max-sm:w-full"
              disabled={!hydrated}
              value={shelf?.value}
              onChange={(event) => filterBy({ status: event.target.value })}
            >
              {shelves.map(({ value, label, holds }) => (
                <option key={value} value={value}>
                  {label} ({holds.length})
                </option>
              ))}
            </Select>
          )}
          <TagFilter
            blueprints={offered}
            chosen={filters.tag}
            onChange={(tag) => filterBy({ tag })}
          />
        </div>
      )}
      {shown.length > 0 ? (
        <ul className="grid gap-4 sm:grid-cols-2 lg:grid-cols-3">
          {shown.map((blueprint) => (
            <BlueprintCard
              launches={launches}
              key={blueprint.slug}
              blueprint={blueprint}
              forecast={forecasts?.get(blueprint.slug)}
              warm={warm.filter((pool) => pool.blueprint === blueprint.slug)}
            />
          ))}
        </ul>
      ) : offered.length > 0 ? (
        <EmptyState
          icon={SearchX}
          title="No blueprint matches"
          actions={<Button onClick={() => filterBy({ search: '', tag: '' })}>Show all</Button>}
        >
          Try part of a name, a tag, or a service such as Lambda.
        </EmptyState>
      ) : (
        <EmptyState icon={Boxes} title="The catalog is empty">
          {canCurate(role)
            ? 'Add any CloudFormation template as a blueprint.'
            : 'Ask an admin to add a blueprint.'}
        </EmptyState>
      )}
    </div>
  );
}
