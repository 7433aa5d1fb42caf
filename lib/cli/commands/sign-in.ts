import type { Command } from 'commander';
import { dataDirOf } from '@/lib/local/data-dir';
import { findEmbeddedPortal } from '@/lib/local/embedded-portal';
import { examples } from '../arguments';
import { connect } from '../connection';
import { print, printJson, warn } from '../output/print';
import { fromNow } from '../output/time';
import { reporting } from '../remote';
import { addInvitations } from './sign-in-invitations';
import { addProviders } from './sign-in-providers';

export function addSignIn(program: Command): void {
  const signIn = program
    .command('sign-in')
    .summary('Manage single sign-on and invitations')
    .description('Manage single sign-on and invitations (admins)')
    .addHelpText(
      'after',
      examples(
        'sign-in set okta --kind oidc --url https://example.okta.com --client-id ID --domain example.com',
        'sign-in map okta platform --role admin --team platform',
        'sign-in test okta',
        'sign-in invite name@example.com --team payments',
        'sign-in break-glass',
      ),
    );
  addProviders(signIn);
  addInvitations(signIn);
  signIn
    .command('break-glass')
    .summary("On the portal's machine, print a link that signs the first admin in")
    .description(
      "Print a link that signs the first admin in. Run it on the portal's machine, with the portal's settings. It needs no token.",
    )
    .action(reporting(breakGlass));
}

async function breakGlass({ json }: { json?: boolean }) {
  const { env } = process;
  // An embedded database has one user, so while its portal runs, that is asked.
  const running = env.DATABASE_URL?.trim() ? undefined : await findEmbeddedPortal(dataDirOf(env));
  const link = running
    ? await connect({ baseUrl: running.url, token: running.token }, env).createOwnSignInLink()
    : await (await import('@/lib/server/launcher/break-glass')).breakGlassLink();
  if (json) return printJson(link);
  print(link.url);
  warn(`It signs the first admin in once, and expires ${fromNow(link.expiresAt)}.`);
}
