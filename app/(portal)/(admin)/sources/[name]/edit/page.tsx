import type { Metadata } from 'next';
import type { PageProps } from '@/app/search-params';
import { RemoveSource } from '@/components/sources/remove-source';
import { SourceForm } from '@/components/sources/source-form';
import { PageHeader } from '@/components/ui/page-header';
import { adminPageContext, orNotFound } from '@/lib/server/http/page';
import { getSource } from '@/lib/server/services/sources/get';

export const metadata: Metadata = { title: 'Edit a source' };

export default async function EditSourcePage({ params }: PageProps<{ name: string }>) {
  const context = await adminPageContext();
  const source = await orNotFound(getSource(context, (await params).name));

  return (
    <div className="mx-auto max-w-3xl">
      <PageHeader
        title={source.name}
        back={{ href: '/sources', label: 'Sources' }}
        actions={<RemoveSource name={source.name} />}
      />
      <SourceForm source={source} takenNames={[]} />
    </div>
  );
}
