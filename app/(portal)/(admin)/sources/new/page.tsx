import type { Metadata } from 'next';
import { SourceForm } from '@/components/sources/source-form';
import { PageHeader } from '@/components/ui/page-header';
import { allPages } from '@/lib/client/api';
import { adminPageContext } from '@/lib/server/http/page';
import { listSources } from '@/lib/server/services/sources/list';

export const metadata: Metadata = { title: 'Add a source' };

export default async function NewSourcePage() {
  const context = await adminPageContext();
  const sources = await allPages((cursor) => listSources(context, { cursor }));

  return (
    <div className="mx-auto max-w-3xl">
      <PageHeader title="Add a source" back={{ href: '/sources', label: 'Sources' }}>
        Whoever can push to its branch can publish blueprints here.
      </PageHeader>
      <SourceForm takenNames={sources.map(({ name }) => name)} />
    </div>
  );
}
