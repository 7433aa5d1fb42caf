import type { Command } from 'commander';
import { environmentArgument, onOneBlueprint } from '@/lib/cli/arguments';
import { localPath } from '@/lib/cli/files';
import { newDraftLines, numberLabel } from '@/lib/cli/output/blueprint';
import { table } from '@/lib/cli/output/layout';
import { warn } from '@/lib/cli/output/print';
import { findingLines } from '@/lib/cli/output/problem';
import { harmless } from '@/lib/cli/output/text';
import { ago } from '@/lib/cli/output/time';
import { wholeNumber } from '@/lib/cli/parsers';
import { located } from '@/lib/cli/problems';
import { addConfirmation, goAhead } from '@/lib/cli/prompts';
import { remote, type Portal } from '@/lib/cli/remote';
import { allPages } from '@/lib/client/api';
import type { Draft } from '@/lib/contracts/drafts';
import { describeWritten, pullCommand, writePulled } from './pull';
import { showReleased } from './released';

const REVISION = [
  '--revision <id>',
  'the one that you pulled: refuse if it was saved since',
] as const;

export function addDraft(blueprint: Command): void {
  const draft = blueprint.command('draft').description("Work on the editor's drafts (curators)");

  draft
    .command('list')
    .description('List the drafts')
    .action(
      remote(async ({ api, show }) => {
        show(await allPages((cursor) => api.listDrafts({ query: { cursor } })), describeAll);
      }),
    );

  pullCommand(draft, "Write a draft's files into a folder").action(remote(pull));

  onOneBlueprint(draft, 'save', 'Start a draft from local files, or save over the one you pulled')
    .argument('<path>', "a blueprint's folder, or a template", localPath)
    .option(...REVISION)
    .option(
      '--based-on <version>',
      'a newer version whose changes you have taken in',
      wholeNumber(1),
    )
    .action(remote(save));

  onOneBlueprint(draft, 'from', "Start a draft from an adopted environment's template")
    .addArgument(environmentArgument('<environment>'))
    .action(
      remote(async ({ api, show }, slug: string, ref: string) => {
        show(await api.draftFromEnvironment({ params: { ref }, body: { slug } }), newDraftLines);
      }),
    );

  const releases = [
    ['test', 'Make an unpublished version of a draft, for a test launch', false],
    ['publish', 'Validate a draft and make it the current version', true],
  ] as const;
  for (const [name, description, publish] of releases) {
    onOneBlueprint(draft, name, description)
      .option('--note <text>', 'what changed')
      .option(...REVISION)
      .action(
        remote((portal, slug: string, options: { note?: string; revision?: string }) =>
          release(portal, slug, { ...options, publish }),
        ),
      );
  }

  addConfirmation(
    onOneBlueprint(draft, 'discard', 'Delete a draft. Its versions stay'),
    'discard it',
  )
    .option(...REVISION)
    .action(remote(discard));
}

async function pull(
  { api, show }: Portal,
  slug: string,
  folder: string | undefined,
  options: { force?: boolean },
) {
  const { files, ...draft } = await api.getDraft({ params: { slug } });
  const written = await writePulled(api, slug, folder ?? draft.slug, files, options);
  show({ ...draft, ...written }, (pulled) => [
    ...describeWritten(`the draft of ${pulled.slug}`, pulled),
    `Save it back with: stacklease blueprint draft save ${pulled.slug} ${pulled.folder} --revision ${pulled.revision}`,
  ]);
}

async function save(
  { api, show }: Portal,
  slug: string,
  path: string,
  { revision, basedOn }: { revision?: string; basedOn?: number },
) {
  const { readLocalFiles } = await import('@/lib/cli/local-blueprint');
  const { files, skipped, pathOf } = await readLocalFiles(path);
  warn(findingLines(harmless(located(skipped, pathOf))));
  show(
    await api.putDraft({ params: { slug }, body: { files, revision, basedOn } }),
    (saved) => `Saved the draft of ${saved.slug} as revision ${saved.revision}.`,
  );
}

async function release(
  portal: Portal,
  slug: string,
  options: { note?: string; revision?: string; publish: boolean },
) {
  const { api } = portal;
  const { note, publish } = options;
  const revision = options.revision ?? (await api.getDraft({ params: { slug } })).revision;
  const released = await api.releaseDraft({ params: { slug }, body: { revision, publish, note } });
  warn(findingLines(harmless(released.findings.filter(({ severity }) => severity === 'warning'))));
  await showReleased(
    portal,
    released,
    (saved) => `The draft of ${saved.slug} is version ${numberLabel(saved)}.`,
  );
}

async function discard(
  { api, show }: Portal,
  slug: string,
  options: { yes?: boolean; revision?: string },
) {
  const { revision, updatedBy, updatedAt } = await api.getDraft({ params: { slug } });
  if (!options.yes) {
    const question = `Discard the draft of ${slug}, which ${updatedBy.name} saved ${ago(updatedAt)}?`;
    if (!(await goAhead(question, 'Nothing was discarded.'))) return;
  }
  show(
    await api.deleteDraft({ params: { slug }, query: { revision: options.revision ?? revision } }),
    (gone) => `Discarded the draft of ${gone.slug}.`,
  );
}

function describeAll(drafts: Draft[]) {
  if (drafts.length === 0) return 'There are no drafts.';
  return table(drafts, {
    slug: ({ slug }) => slug,
    'based on': ({ basedOn }) => (basedOn ? `version ${basedOn}` : '-'),
    saved: ({ updatedAt }) => ago(updatedAt),
    by: ({ updatedBy }) => updatedBy.name,
    revision: ({ revision }) => revision,
  });
}
