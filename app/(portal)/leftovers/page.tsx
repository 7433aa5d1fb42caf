import { Sparkles } from 'lucide-react';
import type { Metadata } from 'next';
import { queryOf, type PageProps } from '@/app/search-params';
import { LeftoverList } from '@/components/teardown/leftover-list';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { pageContext } from '@/lib/server/http/page';
import { listLeftovers } from '@/lib/server/services/leftovers/list';

export const metadata: Metadata = { title: 'Leftovers' };

export default async function LeftoversPage(props: PageProps) {
  const context = await pageContext();
  const { cursor } = await queryOf(props);
  const { items, nextCursor } = await listLeftovers(context, { cursor });
  return (
    <>
      <PageHeader title="Leftovers">
        What has outlived a teardown, and may still cost money. Each stays here until it is gone or
        dismissed.
      </PageHeader>
      {items.length === 0 ? (
        <EmptyState icon={Sparkles} title="Nothing is left over">
          Retained resources, snapshots and the log groups that functions make for themselves would
          be listed here.
        </EmptyState>
      ) : (
        <LeftoverList
          leftovers={items}
          showOwner={
            context.actor.role === 'admin' ||
            items.some(({ owner }) => owner.id !== context.actor.id)
          }
        />
      )}
      <Pager path="/leftovers" query={{ cursor }} nextCursor={nextCursor} />
    </>
  );
}
