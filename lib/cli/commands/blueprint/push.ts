import { basename, dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { examples } from '@/lib/cli/arguments';
import { localPath } from '@/lib/cli/files';
import type { LocalFiles } from '@/lib/cli/local-blueprint';
import { numberLabel } from '@/lib/cli/output/blueprint';
import { warn } from '@/lib/cli/output/print';
import { findingLines } from '@/lib/cli/output/problem';
import { harmless } from '@/lib/cli/output/text';
import { reference } from '@/lib/cli/parsers';
import { ifFound, located, refusal, rethrowLocated } from '@/lib/cli/problems';
import { remote, type Portal } from '@/lib/cli/remote';
import type { Api } from '@/lib/client/api';
import { normalizeName, slugify, withoutExtension } from '@/lib/domain/names';
import { showReleased } from './released';

interface Release {
  publish: boolean;
  note?: string;
}

interface PushOptions extends Release {
  slug?: string;
  from?: string;
  take?: string;
}

export function addPush(blueprint: Command): void {
  const releasing = (command: Command) =>
    command
      .option('--note <text>', 'what changed, kept with a new version')
      .option('--no-publish', 'keep this version to curators, for a test launch');

  releasing(
    blueprint
      .command('push')
      .description('Make a version of a folder or a template, if it has changed (curators)')
      .argument('[path]', "a blueprint's folder, or a template", localPath)
      .option('--slug <slug>', "its name in the catalog (default: the folder's)", reference)
      .option('--from <command>', 'run this in the folder, and take the template that it makes')
      .option(
        '--take <file>',
        'with --from: the file in the folder that the command writes',
        localPath,
      ),
  )
    .addHelpText(
      'after',
      examples(
        'blueprint push ./search',
        'blueprint push ./search --from "python stack.py"',
        'blueprint push --slug search --from "cdk synth SearchStack"',
        'blueprint push ./search --from "./generate" --take build/search.json',
      ),
    )
    .hook('preAction', (command) => {
      const { from, take } = command.opts<PushOptions>();
      if (from !== undefined) return;
      if (take !== undefined) command.error('error: --take needs --from');
      if (command.args.length === 0)
        command.error('error: name a folder or a template, or give --from');
    })
    .action(remote(push));

  releasing(
    blueprint
      .command('add')
      .description('The same as push, with the slug first (curators)')
      .argument('<slug>', 'its name in the catalog', reference)
      .argument('<path>', "a blueprint's folder, or a template", localPath),
  ).action(remote(add));
}

async function push(portal: Portal, path = '.', { slug, from, take, ...release }: PushOptions) {
  const local =
    from === undefined
      ? await (await import('@/lib/cli/local-blueprint')).readLocalFiles(path)
      : await (
          await import('@/lib/cli/generated-blueprint')
        ).generateFiles({ command: from, folder: path, take });
  const saved = await save(portal.api, slug ?? slugOf(path), local, release);
  if (saved.outcome === 'unchanged')
    return portal.show(
      saved,
      (safe) => `${safe.slug} is unchanged at version ${numberLabel(safe)}.`,
    );
  await showReleased(portal, saved, ({ outcome, version, slug }) =>
    outcome === 'published'
      ? `Published version ${version} of ${slug}.`
      : `Saved version ${version} of ${slug}, unpublished.`,
  );
}

async function add(portal: Portal, slug: string, path: string, release: Release) {
  const { readLocalFiles } = await import('@/lib/cli/local-blueprint');
  const saved = await save(portal.api, slug, await readLocalFiles(path), release);
  await showReleased(portal, saved, (safe) => `${safe.slug} is at version ${numberLabel(safe)}.`);
}

async function save(api: Api, slug: string, local: LocalFiles, { publish, note }: Release) {
  const { files, pathOf, skipped } = local;
  const params = { slug: normalizeName(slug) };
  warn(findingLines(harmless(located(skipped, pathOf))));
  const [before, newest] = await Promise.all([
    ifFound(api.getBlueprint({ params })),
    ifFound(api.listVersions({ params, query: { limit: 1 } })),
  ]);
  const saved = await api
    .putBlueprint({ params, body: { files, publish, note } })
    .catch(rethrowLocated(pathOf));
  const warnings = saved.findings.filter(({ severity }) => severity === 'warning');
  warn(findingLines(harmless(located(warnings, pathOf))));

  const isNew = saved.version > (newest?.items[0]?.number ?? 0);
  const isNowCurrent = saved.currentVersion !== (before?.currentVersion ?? null);
  if (publish && saved.held?.version === saved.version)
    return { ...saved, outcome: 'held' } as const;
  const outcome = isNowCurrent ? 'published' : isNew ? 'saved' : 'unchanged';
  return { ...saved, outcome } as const;
}

/** A file that is just called "template" goes by its folder's name. */
function slugOf(path: string): string {
  const full = resolve(path);
  const name = withoutExtension(basename(full));
  const slug = slugify(name === 'template' ? basename(dirname(full)) : name);
  if (slug) return slug;
  throw refusal('invalid_input', `No slug can be made from the name ${name}. Give --slug.`);
}
