import { SearchX } from 'lucide-react';
import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { queryOf, type PageProps } from '@/app/search-params';
import { RateDialog } from '@/components/cost/rate-dialog';
import { RateFilters } from '@/components/cost/rate-filters';
import { RateTable } from '@/components/cost/rate-table';
import { RefreshDialog } from '@/components/cost/refresh-dialog';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { withQuery } from '@/components/ui/url';
import { rateQuerySchema } from '@/lib/contracts/rates';
import { HOME_REGION, HOURS_PER_MONTH } from '@/lib/domain/cost/rates';
import { adminPageContext } from '@/lib/server/http/page';
import { listRates } from '@/lib/server/services/cost/list-rates';
import { listTargets } from '@/lib/server/services/targets/list';

export const metadata: Metadata = { title: 'Rates' };

export default async function RatesPage(props: PageProps) {
  const context = await adminPageContext();
  const query = rateQuerySchema.safeParse(await queryOf(props)).data ?? notFound();
  const { region, origin, search, cursor } = query;
  const { items, nextCursor, total, regions } = await listRates(context, query);
  const targets = (await listTargets(context)).items.filter(({ builtIn }) => !builtIn);
  const pageAt = (at?: string) => withQuery('/rates', { region, origin, search, cursor: at });
  return (
    <>
      <PageHeader
        title="Rates"
        actions={
          <>
            <RateDialog region={region} />
            <RefreshDialog key={region} region={region} targets={targets} />
          </>
        }
      >
        The on-demand prices that estimates are made from. A month has {HOURS_PER_MONTH} hours.
        Where a region has no rate of its own, that of {HOME_REGION} stands in, and the estimate
        says so.
      </PageHeader>
      <div className="space-y-4">
        <RateFilters {...{ region, regions, origin, search }} />
        {items.length > 0 ? (
          <RateTable rates={items} />
        ) : (
          <EmptyState
            icon={SearchX}
            title={`No ${search || origin ? 'such ' : ''}rates in ${region}`}
          >
            Refresh them from AWS, or add one.
          </EmptyState>
        )}
        {(cursor ?? nextCursor) && (
          <nav aria-label="Pages" className="flex items-center justify-end gap-2">
            <span className="mr-auto text-dense text-muted">
              {items.length} of {total.toLocaleString('en')}
            </span>
            {cursor && (
              <ButtonLink size="small" href={pageAt()}>
                First
              </ButtonLink>
            )}
            {nextCursor && (
              <ButtonLink size="small" href={pageAt(nextCursor)}>
                Next
              </ButtonLink>
            )}
          </nav>
        )}
      </div>
    </>
  );
}
