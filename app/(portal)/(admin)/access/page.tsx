import type { Metadata } from 'next';
import { queryOf, type PageProps } from '@/app/search-params';
import { AddPrincipal } from '@/components/access/add-principal';
import { InvitationRow } from '@/components/access/invitation-row';
import { InviteDialog } from '@/components/access/invite-dialog';
import { PersonRow, ServiceAccountRow } from '@/components/access/principal-row';
import { keyOf } from '@/components/access/put-principal';
import { ButtonLink } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { Panel, PanelNote } from '@/components/ui/panel';
import { allPages } from '@/lib/client/api';
import { adminPageContext } from '@/lib/server/http/page';
import { listInvitations } from '@/lib/server/services/invitations/list';
import { listPrincipals } from '@/lib/server/services/principals/list';

export const metadata: Metadata = { title: 'Access' };

export default async function AccessPage(props: PageProps) {
  const context = await adminPageContext();
  const principals = await allPages((cursor) => listPrincipals(context, { cursor }));
  const people = principals.filter(({ kind }) => kind === 'person');
  const accounts = principals.filter(({ kind }) => kind === 'service_account');
  const query = await queryOf(props);
  const invitations = await listInvitations(context, { cursor: query.cursor, limit: 20 });

  return (
    <>
      <PageHeader
        title="Access"
        actions={
          <>
            <ButtonLink href="/tokens">Tokens</ButtonLink>
            <InviteDialog />
          </>
        }
      >
        Viewers look, developers launch, curators also edit blueprints, and admins manage
        everything.
      </PageHeader>
      <div className="space-y-4">
        <Panel
          title="People"
          count={people.length}
          aside={<AddPrincipal kind="person" taken={people.map(keyOf)} />}
        >
          <ul className="divide-y">
            {people.map((person) => (
              <PersonRow
                key={person.id}
                person={person}
                isSelf={person.id === context.actor.id}
                isFirstAdmin={person.id === context.installation.firstAdminId}
              />
            ))}
          </ul>
        </Panel>
        <Panel
          title="Service accounts"
          count={accounts.length}
          aside={<AddPrincipal kind="service_account" taken={accounts.map(keyOf)} />}
        >
          {accounts.length === 0 ? (
            <PanelNote>
              A service account lets CI and scripts launch environments with a token.
            </PanelNote>
          ) : (
            <ul className="divide-y">
              {accounts.map((account) => (
                <ServiceAccountRow key={account.id} account={account} />
              ))}
            </ul>
          )}
        </Panel>
        <Panel title="Invitations">
          {invitations.items.length === 0 ? (
            <PanelNote>
              An invitation is a link with which one person joins, with a role and teams.
            </PanelNote>
          ) : (
            <ul className="divide-y">
              {invitations.items.map((invitation) => (
                <InvitationRow key={invitation.id} invitation={invitation} />
              ))}
            </ul>
          )}
        </Panel>
        <Pager
          path="/access"
          query={{ cursor: query.cursor }}
          nextCursor={invitations.nextCursor}
        />
      </div>
    </>
  );
}
