import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import { queryOf, type PageProps } from '@/app/search-params';
import { BareShell } from '@/components/shell/shell';
import { SignInCard } from '@/components/sign-in/card';
import { ProviderButtons } from '@/components/sign-in/provider-buttons';
import { Banner } from '@/components/ui/banner';
import { CopyBlock } from '@/components/ui/copy';
import { optionalPageContext } from '@/lib/server/http/page';
import { lastRefusal, nextPage, providerLinks } from '@/lib/server/http/sign-in-pages';

export const metadata: Metadata = { title: 'Sign in' };

export default async function SignInPage(props: PageProps) {
  const { error, next: asked } = await queryOf(props);
  const next = await nextPage(asked);
  const refusal = error === 'Refused' ? await lastRefusal() : undefined;
  if (!refusal && (await optionalPageContext())) redirect(next);
  const links = await providerLinks({ next });

  const trouble = refusal ? (
    <Banner tone="warning" title="You were not signed in.">
      <p>{refusal}</p>
    </Banner>
  ) : (
    error && (
      <Banner
        tone="warning"
        title={
          error === 'Verification'
            ? 'That link has been used or has expired.'
            : 'That did not sign you in.'
        }
      />
    )
  );

  return (
    <BareShell>
      {links.length > 0 ? (
        <SignInCard title="Sign in">
          {trouble}
          <ProviderButtons links={links} />
          <p className="border-t pt-4 text-muted">
            No account there? An admin can invite you, or make you a sign-in link.
          </p>
        </SignInCard>
      ) : (
        <SignInCard
          title="Sign in with a link"
          lead="There are no passwords. Each link signs you in once."
        >
          {trouble}
          <div className="space-y-2">
            <p>To get a new one, run this on the portal’s machine:</p>
            <CopyBlock text="npx stacklease open" what="the command" />
          </div>
          <div className="space-y-2">
            <p>Or, in a clone of the repository:</p>
            <CopyBlock text="npm run open" what="the command for a clone" />
          </div>
          <p className="border-t pt-4 text-muted">
            If someone else runs this portal, ask an admin to make you a link on the Access page.
          </p>
        </SignInCard>
      )}
    </BareShell>
  );
}
