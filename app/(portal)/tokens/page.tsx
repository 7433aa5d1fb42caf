import { KeyRound } from 'lucide-react';
import type { Metadata } from 'next';
import { queryOf, type PageProps } from '@/app/search-params';
import { MakeToken } from '@/components/tokens/make-token';
import { TokenList } from '@/components/tokens/token-list';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { pageContext } from '@/lib/server/http/page';
import { listTokens } from '@/lib/server/services/tokens/list';

export const metadata: Metadata = { title: 'Tokens' };

export default async function TokensPage(props: PageProps) {
  const context = await pageContext();
  const { role } = context.actor;
  const { cursor } = await queryOf(props);
  const { items, nextCursor } = await listTokens(context, { cursor });
  return (
    <>
      <PageHeader title="Tokens" actions={<MakeToken role={role} />}>
        {role === 'admin' ? 'Everyone’s' : 'Your'} tokens for the command line and the API, newest
        first.
      </PageHeader>
      {items.length === 0 ? (
        <EmptyState icon={KeyRound} title="No tokens yet">
          A token lets the command line or a script act as you, for as long as you choose.
        </EmptyState>
      ) : (
        <TokenList tokens={items} showOwner={role === 'admin'} />
      )}
      <Pager path="/tokens" query={{ cursor }} nextCursor={nextCursor} />
    </>
  );
}
