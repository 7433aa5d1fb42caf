import { cookies, headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { cache } from 'react';
import { isAtLeast, type Role } from '@/lib/domain/roles';
import { PAGE_HEADER, signInPath } from '@/lib/domain/sign-in/paths';
import { actorOfSession, cookieName } from '@/lib/server/auth/authenticate';
import { isRefusal } from '@/lib/server/core/errors';
import { callerContext, type Context } from '@/lib/server/services/context';
import { refusePage } from './page-refusals';
import { currentRuntime } from './runtime';

export const optionalPageContext = cache(async (): Promise<Context | undefined> => {
  // Read first: it tells Next that the page cannot be rendered at build time.
  const jar = await cookies();
  const runtime = currentRuntime();
  const token = jar.get(cookieName(runtime, 'session'))?.value;
  const actor = token && (await actorOfSession(runtime, token));
  return actor ? callerContext(runtime, actor) : undefined;
});

export async function pageContext(): Promise<Context> {
  return (await optionalPageContext()) ?? redirect(signInPath((await headers()).get(PAGE_HEADER)));
}

/** A page that needs a role does not exist for those without it. */
export async function pageContextFor(least: Role): Promise<Context> {
  const context = await pageContext();
  return isAtLeast(context.actor.role, least) ? context : refusePage(context);
}

export function adminPageContext(): Promise<Context> {
  return pageContextFor('admin');
}

export function orNotFound<T>(answer: Promise<T>): Promise<T> {
  return answer.catch(async (error: unknown) => {
    if (isRefusal(error) && ['not_found', 'forbidden'].includes(error.code))
      await refusePage(await pageContext(), error.code);
    throw error;
  });
}
