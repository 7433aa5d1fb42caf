import { SearchX } from 'lucide-react';
import type { Metadata } from 'next';
import { queryOf, type PageProps } from '@/app/search-params';
import { AuditFilters } from '@/components/audit/audit-filters';
import { AuditList } from '@/components/audit/audit-list';
import { ExportButtons } from '@/components/audit/export-buttons';
import { Banner } from '@/components/ui/banner';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import type { UrlQuery } from '@/components/ui/url';
import { auditFilterSchema, auditQuerySchema, type AuditQuery } from '@/lib/contracts/audit';
import { faultOf } from '@/lib/server/http/fault';
import { adminPageContext } from '@/lib/server/http/page';
import { parseWith } from '@/lib/server/http/parse';
import { listAudit, listAuditActions } from '@/lib/server/services/audit/list';
import type { Context } from '@/lib/server/services/context';

export const metadata: Metadata = { title: 'Audit log' };

const PAGE_SIZE = 50;

export default async function AuditPage(props: PageProps) {
  const context = await adminPageContext();
  const { cursor, ...asked } = await queryOf(props);
  const filter = Object.fromEntries(
    Object.keys(auditFilterSchema.shape).map((name) => [name, asked[name]]),
  );
  const [{ items, nextCursor, fault }, actions] = await Promise.all([
    search(context, { ...filter, cursor }),
    listAuditActions(context),
  ]);

  return (
    <>
      <PageHeader title="Audit log" actions={items.length > 0 && <ExportButtons filter={filter} />}>
        Who did what, and who was refused, newest first.
      </PageHeader>
      <AuditFilters filter={filter} actions={actions} />
      {fault && <Banner tone="danger" title={fault} />}
      {items.length > 0 && <AuditList entries={items} filter={filter} />}
      {items.length === 0 && !fault && (
        <EmptyState icon={SearchX} title="No entry matches">
          Who, Subject and Token take a whole name or id. For a part of one, use Words.
        </EmptyState>
      )}
      <Pager path="/audit" query={{ ...filter, cursor }} nextCursor={nextCursor} />
    </>
  );
}

async function search(context: Context, typed: UrlQuery) {
  try {
    const query = parseWith(auditQuerySchema, typed) as AuditQuery;
    return { ...(await listAudit(context, { ...query, limit: PAGE_SIZE })), fault: null };
  } catch (error) {
    return { items: [], nextCursor: null, fault: faultOf(error) };
  }
}
