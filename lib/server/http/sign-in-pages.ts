import { cookies, headers } from 'next/headers';
import { providerPath, returnPath } from '@/lib/domain/sign-in/paths';
import { isRefusal } from '@/lib/server/core/errors';
import type { Runtime } from '@/lib/server/services/context';
import { offeredProviders } from '@/lib/server/services/providers/list';
import { currentRuntime } from './runtime';
import { refusalCookie } from './sign-in-cookies';

/** The page to go on to. A session that ends in an open page leaves only the referrer to go by. */
export async function nextPage(asked: string | undefined): Promise<string> {
  const referrer = (await headers()).get('referer');
  return returnPath(asked ?? referrer, currentRuntime().publicUrl);
}

/** They start at the public address, which is where the provider sends the browser back to. */
export async function providerLinks(query: Record<string, string>) {
  const runtime = currentRuntime();
  return (await offeredProviders(runtime)).map(({ name, label }) => ({
    label,
    href: `${runtime.publicUrl}${providerPath(name)}?${new URLSearchParams(query)}`,
  }));
}

export async function lastRefusal(): Promise<string | undefined> {
  const jar = await cookies();
  return refusalCookie(currentRuntime()).read(jar);
}

/** For a page that looks up a secret, which counts as an attempt to sign in. */
export async function attempt<Found>(
  lookUp: (runtime: Runtime) => Promise<Found>,
): Promise<{ found?: Found; refusal?: string }> {
  const sent = await headers();
  const runtime = currentRuntime();
  try {
    await runtime.limits.countSignIn(sent);
    return { found: await lookUp(runtime) };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { refusal: error.message };
  }
}
