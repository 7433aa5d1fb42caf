'use client';

import { Layers, SearchX } from 'lucide-react';
import { Reconnecting } from '@/components/live/reconnecting';
import { useLiveEnvironments } from '@/components/live/use-live-environments';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Pager } from '@/components/ui/pager';
import { Table, Th, WIDE_ONLY } from '@/components/ui/table';
import type { UrlQuery } from '@/components/ui/url';
import type { Page } from '@/lib/contracts/common';
import type { Environment } from '@/lib/contracts/environments';
import { EnvironmentRow } from './environment-row';

interface EnvironmentListProps {
  query: UrlQuery;
  rendered: Page<Environment>;
  /** With it, owners are shown only once the list holds someone else's. */
  readerId?: string;
  launches: boolean;
}

export function EnvironmentList({ query, rendered, readerId, launches }: EnvironmentListProps) {
  const { environments, nextCursor, connected } = useLiveEnvironments(query, rendered);
  const showOwner = environments.some(({ owner }) => owner.id !== readerId);
  return (
    <>
      {environments.length === 0 ? (
        <NoEnvironments
          launches={launches}
          filtered={Object.entries(query).some(([name, value]) => value && name !== 'owner')}
        />
      ) : (
        <div className="overflow-hidden card">
          <Table
            label="Environments"
            head={
              <>
                <Th className="md:w-1/4">Name</Th>
                <Th className="w-2/5 md:w-1/5">Status</Th>
                <Th className={WIDE_ONLY}>Target</Th>
                {showOwner && <Th className={WIDE_ONLY}>Owner</Th>}
                <Th className={WIDE_ONLY}>Expires</Th>
                <Th className={`text-right ${WIDE_ONLY}`}>Created</Th>
              </>
            }
          >
            {environments.map((environment) => (
              <EnvironmentRow
                key={environment.id}
                environment={environment}
                showOwner={showOwner}
              />
            ))}
          </Table>
        </div>
      )}
      <Pager path="/environments" query={query} nextCursor={nextCursor} />
      <Reconnecting connected={connected} />
    </>
  );
}

function NoEnvironments({ filtered, launches }: { filtered: boolean; launches: boolean }) {
  if (!filtered && !launches)
    return (
      <EmptyState icon={Layers} title="Nothing is shared with you">
        An environment shows here once its owner shares it with you, or with a team of yours.
      </EmptyState>
    );
  return filtered ? (
    <EmptyState
      icon={SearchX}
      title="No environment matches"
      actions={<ButtonLink href="/environments">Clear the filters</ButtonLink>}
    >
      Try another name or status. Deleted environments show only under the status Deleted.
    </EmptyState>
  ) : (
    <EmptyState
      icon={Layers}
      title="Nothing is running"
      actions={
        <ButtonLink href="/" variant="primary">
          Pick a blueprint
        </ButtonLink>
      }
    >
      Launch a blueprint from the catalog, and watch it come up here.
    </EmptyState>
  );
}
