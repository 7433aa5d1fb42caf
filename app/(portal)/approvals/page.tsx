import { Stamp } from 'lucide-react';
import type { Metadata } from 'next';
import { queryOf, type PageProps } from '@/app/search-params';
import { ApprovalTable } from '@/components/approvals/approval-table';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { TabLinks } from '@/components/ui/tab-links';
import { pageContext } from '@/lib/server/http/page';
import { listApprovals } from '@/lib/server/services/approvals/list';

export const metadata: Metadata = { title: 'Approvals' };

export default async function ApprovalsPage(props: PageProps) {
  const { show, cursor } = await queryOf(props);
  const isAll = show === 'all';
  const { items, nextCursor } = await listApprovals(await pageContext(), {
    cursor,
    status: isAll ? undefined : 'pending',
  });
  return (
    <>
      <PageHeader title="Approvals">
        Requests that a guardrail has held for a yes: yours, and those that you may decide.
      </PageHeader>
      <TabLinks
        label="Requests"
        tabs={[
          { label: 'Waiting', href: '/approvals', current: !isAll },
          { label: 'All', href: '/approvals?show=all', current: isAll },
        ]}
      />
      {items.length === 0 ? (
        <EmptyState icon={Stamp} title={isAll ? 'Nothing has needed a yes' : 'Nothing is waiting'}>
          You are told when a request needs you, and when one of yours is decided.
        </EmptyState>
      ) : (
        <ApprovalTable approvals={items} />
      )}
      <Pager path="/approvals" query={{ show, cursor }} nextCursor={nextCursor} />
    </>
  );
}
