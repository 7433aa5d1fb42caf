import { Plus, Zap } from 'lucide-react';
import type { Metadata } from 'next';
import { PoolTable } from '@/components/pools/pool-table';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { adminPageContext } from '@/lib/server/http/page';
import { listPools } from '@/lib/server/services/pools/view';

export const metadata: Metadata = { title: 'Pools' };

export default async function PoolsPage() {
  const { items } = await listPools(await adminPageContext());
  return (
    <>
      <PageHeader
        title="Pools"
        actions={
          <ButtonLink href="/add-pool" variant="primary" icon={<Plus />}>
            Add a pool
          </ButtonLink>
        }
      >
        Environments that are launched ahead, so that a launch of just those is ready at once.
      </PageHeader>
      {items.length === 0 ? (
        <EmptyState icon={Zap} title="Every launch starts cold">
          A pool pays for a few idle environments, and nobody waits for its blueprint any more.
        </EmptyState>
      ) : (
        <PoolTable rendered={items} />
      )}
    </>
  );
}
