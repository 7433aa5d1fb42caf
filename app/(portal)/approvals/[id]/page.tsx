import type { Metadata } from 'next';
import type { PageProps } from '@/app/search-params';
import { ApprovalView } from '@/components/approvals/approval-view';
import { orNotFound, pageContext } from '@/lib/server/http/page';
import { getApproval } from '@/lib/server/services/approvals/get';

export const metadata: Metadata = { title: 'Request' };

export default async function ApprovalPage({ params }: PageProps<{ id: string }>) {
  const approval = await orNotFound(getApproval(await pageContext(), (await params).id));
  return <ApprovalView key={approval.id} rendered={approval} />;
}
