import type { Metadata } from 'next';
import { queryOf, type PageProps } from '@/app/search-params';
import { Providers } from '@/components/shell/providers';
import { BareShell } from '@/components/shell/shell';
import { AcceptInvitation } from '@/components/sign-in/accept-invitation';
import { SignInCard } from '@/components/sign-in/card';
import { ProviderButtons } from '@/components/sign-in/provider-buttons';
import { Banner } from '@/components/ui/banner';
import { ButtonLink } from '@/components/ui/button';
import { SIGN_IN_PAGE } from '@/lib/domain/sign-in/paths';
import { optionalPageContext } from '@/lib/server/http/page';
import { attempt, providerLinks } from '@/lib/server/http/sign-in-pages';
import { readInvitation } from '@/lib/server/services/invitations/accept';

export const metadata: Metadata = { title: 'Invitation', robots: 'noindex' };

export default async function InvitationPage(props: PageProps) {
  const { token = '' } = await queryOf(props);
  const { found, refusal } = await attempt((runtime) => readInvitation(runtime, token));
  if (!found) {
    return (
      <BareShell>
        <SignInCard title="Invitation">
          <Banner tone="warning" title={refusal} />
          <ButtonLink href={SIGN_IN_PAGE} className="w-full">
            Go to sign-in
          </ButtonLink>
        </SignInCard>
      </BareShell>
    );
  }
  const { inviter, role, teams, email } = found;
  const links = await providerLinks({ invitation: token });
  const current = (await optionalPageContext())?.actor;
  const inTeams = teams.length > 0 ? `, in ${new Intl.ListFormat('en').format(teams)}` : '';
  return (
    <BareShell>
      <SignInCard
        title="You are invited"
        lead={`${inviter.name} invites you to join as ${role === 'admin' ? 'an' : 'a'} ${role}${inTeams}.`}
      >
        {current && (
          <Banner
            tone="warning"
            title={`This browser is signed in as ${current.handle}. Joining uses the invitation up, and signs in the new person instead.`}
          />
        )}
        {links.length > 0 && (
          <>
            <ProviderButtons links={links} />
            <p className="border-t pt-4 text-muted">
              Or join without one. You will need a link from an admin to sign in again.
            </p>
          </>
        )}
        <Providers renderedAt={new Date().getTime()}>
          <AcceptInvitation token={token} bound={email} isOnlyWay={links.length === 0} />
        </Providers>
      </SignInCard>
    </BareShell>
  );
}
