import { GitBranch, Plus } from 'lucide-react';
import type { Metadata } from 'next';
import { SourceList } from '@/components/sources/source-list';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { allPages } from '@/lib/client/api';
import { adminPageContext } from '@/lib/server/http/page';
import { listSources } from '@/lib/server/services/sources/list';

export const metadata: Metadata = { title: 'Sources' };

export default async function SourcesPage() {
  const context = await adminPageContext();
  const sources = await allPages((cursor) => listSources(context, { cursor }));

  return (
    <>
      <PageHeader
        title="Sources"
        actions={
          <ButtonLink href="/sources/new" variant="primary" icon={<Plus />}>
            Add a source
          </ButtonLink>
        }
      >
        The git repositories that blueprints are synced from.
      </PageHeader>
      {sources.length === 0 ? (
        <EmptyState icon={GitBranch} title="Keep blueprints in git">
          Name a repository, and each change to a blueprint in it is validated and published. If one
          has a mistake, its last good version stays live.
        </EmptyState>
      ) : (
        <SourceList sources={sources} />
      )}
    </>
  );
}
