import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { allPages } from '@/lib/client/api';
import type { Source } from '@/lib/contracts/sources';
import { examples, subcommandsOf } from '../arguments';
import { EXIT_CODES } from '../exit';
import { warn } from '../output/print';
import { describeSource, describeSources, hasTrouble } from '../output/source';
import { reference } from '../parsers';
import { ifFound, refusal } from '../problems';
import { askForText, canAsk } from '../prompts';
import { remote, type Portal } from '../remote';

interface Settings {
  branch?: string;
  folder?: string;
  interval?: string;
  tokenStdin?: boolean;
  /** False after --no-token. */
  token: boolean;
}

export function addSource(program: Command): void {
  const source = program
    .command('source')
    .description('Sync blueprints from git repositories (admins)')
    .addHelpText(
      'after',
      examples(
        'source add platform https://github.com/acme/platform.git --folder blueprints',
        'source sync platform',
      ),
    );
  const onOne = subcommandsOf(source, '<name>', "the source's name");

  onOne('add', 'Add or change a source, and sync it')
    .argument('[url]', "what you would clone, or a repository's path on the portal's machine")
    .option('--branch <name>', "a branch or a tag (at first the repository's default)")
    .option('--folder <path>', 'one blueprint, or a folder of them (at first the top)')
    .option('--interval <duration>', 'such as 90s or 8h, or "never" (at first 5m)')
    .option('--token-stdin', 'read TOKEN or USER:TOKEN, for HTTPS, from standard input')
    .option('--no-token', 'remove the stored token')
    .addHelpText('after', '\nSettings that you do not name are kept. An empty value clears one.')
    .action(remote(add));

  source
    .command('list')
    .description('List the sources')
    .action(
      remote(async ({ api, show }) => {
        show(await allPages((cursor) => api.listSources({ query: { cursor } })), describeSources);
      }),
    );

  onOne('show', 'Show a source and what its last sync found').action(
    remote(async ({ api, show }, name: string) => {
      show(await api.getSource({ params: { name } }), describeSource);
    }),
  );

  onOne('sync', 'Sync now. Fails if the repository or any blueprint does').action(
    remote(async (portal, name: string) => {
      report(portal, await portal.api.syncSource({ params: { name } }));
    }),
  );

  onOne('adopt', 'Let a source take over a blueprint that the catalog already has')
    .argument('<slug>', "the blueprint's slug", reference)
    .action(
      remote(async (portal, name: string, slug: string) => {
        report(portal, await portal.api.adoptBlueprint({ params: { name, slug } }));
      }),
    );

  onOne('remove', 'Remove a source. Its blueprints stay, and can be edited again').action(
    remote(async ({ api, show }, name: string) => {
      show(
        await api.deleteSource({ params: { name } }),
        (gone) => `Removed the source ${gone.name}. Its blueprints stay in the catalog.`,
      );
    }),
  );
}

async function add(portal: Portal, name: string, typedUrl: string | undefined, named: Settings) {
  const { api } = portal;
  const existing = await ifFound(api.getSource({ params: { name } }));
  const url = typedUrl && existsSync(typedUrl) ? resolve(typedUrl) : (typedUrl ?? existing?.url);
  if (url === undefined) throw refusal('invalid_input', "A new source needs the repository's URL.");
  const interval = named.interval ?? existing?.interval;
  const body = {
    url,
    branch: named.branch ?? existing?.branch,
    folder: named.folder ?? existing?.folder,
    interval: interval === 'never' || interval === '' ? null : interval,
    token: named.tokenStdin ? await readToken() : named.token ? undefined : null,
  };
  const saved = await api.putSource({ params: { name }, body });
  report(portal, saved);
  if (saved.error)
    warn(`The settings are saved. Change them with: stacklease source set ${saved.name}`);
}

/** Never an argument, which shell histories and process lists would show. */
async function readToken(): Promise<string> {
  const typed = canAsk()
    ? askForText('Token', { secret: true, faultOf: () => undefined })
    : text(process.stdin);
  const token = (await typed).trim();
  if (!token) throw refusal('invalid_input', '--token-stdin was given no token on standard input.');
  return token;
}

function report({ show }: Portal, source: Source): void {
  if (hasTrouble(source)) process.exitCode = EXIT_CODES.failure;
  show(source, describeSource);
}
