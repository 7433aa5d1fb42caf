import type { Command } from 'commander';
import { environmentArgument, examples, jsonOption } from '../arguments';
import { openInBrowser } from '../browser';
import { pagePath } from '../output/environment';
import { remote, type Portal } from '../remote';

export function addOpen(program: Command): void {
  program
    .command('open')
    .summary('Sign in to the portal in a browser')
    .description(
      'Print a fresh one-time sign-in link and, on a terminal, open it in the browser. After "stacklease login", it is the page\'s plain address.',
    )
    .addArgument(environmentArgument('[name]'))
    .option('--no-browser', 'only print the link')
    .addOption(jsonOption('the link and its expiry'))
    .addHelpText('after', examples('open', 'open demo'))
    .action(remote(openPortal));
}

async function openPortal(
  { api, baseUrl, isLogin, json, show }: Portal,
  ref: string | undefined,
  { browser }: { browser: boolean },
) {
  const environment = ref ? await api.getEnvironment({ params: { ref } }) : undefined;
  const path = environment && pagePath(environment);
  // Whoever has logged in has a way into the browser already, and a token cannot give one.
  const link = isLogin ? { url: baseUrl + (path ?? '/') } : await api.createOwnSignInLink();
  const url = new URL(link.url);
  if (path && !isLogin) url.searchParams.set('callbackUrl', path);
  show({ ...link, url: url.href }, (answer) => answer.url);
  if (browser && !json) await openInBrowser(url.href);
}
