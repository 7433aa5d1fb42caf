import { KeySquare } from 'lucide-react';
import type { Metadata } from 'next';
import { ProviderDialog } from '@/components/single-sign-on/provider-dialog';
import { ProviderPanel } from '@/components/single-sign-on/provider-panel';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { allPages } from '@/lib/client/api';
import { adminPageContext } from '@/lib/server/http/page';
import { listProviders } from '@/lib/server/services/providers/list';
import { listTeams } from '@/lib/server/services/teams/list';

export const metadata: Metadata = { title: 'Single sign-on' };

export default async function SingleSignOnPage() {
  const context = await adminPageContext();
  const { items } = await listProviders(context);
  const teams = await allPages((cursor) => listTeams(context, { cursor }));
  const setting = {
    publicUrl: context.publicUrl,
    teams: teams.map(({ name }) => name),
    taken: items.map(({ name }) => name),
  };
  return (
    <>
      <PageHeader title="Single sign-on" actions={<ProviderDialog {...setting} />}>
        Where people sign in, who may join, and the roles and teams that their groups give them.
      </PageHeader>
      {items.length === 0 ? (
        <EmptyState icon={KeySquare} title="People sign in only with links">
          Add GitHub or an OpenID Connect provider, such as Okta, Entra ID or Google, so that your
          company signs in with the accounts that it has.
        </EmptyState>
      ) : (
        <div className="space-y-6">
          {items.map((provider) => (
            // A test's result goes with the settings that it was for.
            <ProviderPanel key={JSON.stringify(provider)} provider={provider} {...setting} />
          ))}
        </div>
      )}
      <p className="mt-6 text-dense text-muted">
        If every provider fails, <code>stacklease sign-in break-glass</code> on the portal’s machine
        prints an admin’s link.
      </p>
    </>
  );
}
