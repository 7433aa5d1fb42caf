import type { Metadata } from 'next';
import { queryOf, type PageProps } from '@/app/search-params';
import { AnswerLogin } from '@/components/sign-in/answer-login';
import { SignInCard } from '@/components/sign-in/card';
import { Banner } from '@/components/ui/banner';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/controls';
import { CopyBlock } from '@/components/ui/copy';
import { loginCodeSchema } from '@/lib/contracts/cli-logins';
import { pageContext } from '@/lib/server/http/page';
import { attempt } from '@/lib/server/http/sign-in-pages';
import { findLogin } from '@/lib/server/services/cli-logins/answer';

export const metadata: Metadata = { title: 'Sign in the command line' };

export default async function LoginPage(props: PageProps) {
  const context = await pageContext();
  const { data: code } = loginCodeSchema.safeParse((await queryOf(props)).code);
  const { found, refusal } = code ? await attempt(() => findLogin(context, code)) : {};
  return (
    <div className="mx-auto max-w-md">
      {found ? (
        <SignInCard
          title="Sign in the command line?"
          lead="Check that your own terminal shows this code."
        >
          <AnswerLogin login={found} handle={context.actor.handle} />
        </SignInCard>
      ) : (
        <SignInCard
          title="Sign in the command line"
          lead="Run this, and then open its link or enter its code."
        >
          {code && (
            <Banner
              tone="warning"
              title={refusal ?? 'No login is waiting with that code. Each lasts 10 minutes.'}
            />
          )}
          <CopyBlock text={`stacklease login ${context.publicUrl}`} what="the command" />
          <form className="flex gap-2">
            <Input
              name="code"
              aria-label="Code"
              placeholder="XXXX-XXXX"
              autoComplete="off"
              required
              className="font-mono uppercase"
            />
            <Button type="submit">Continue</Button>
          </form>
        </SignInCard>
      )}
    </div>
  );
}
