import type { Command } from 'commander';
import { onOneBlueprint } from '@/lib/cli/arguments';
import { diffLine } from '@/lib/cli/output/diff';
import { table } from '@/lib/cli/output/layout';
import { color } from '@/lib/cli/output/print';
import { ago } from '@/lib/cli/output/time';
import { wholeNumber } from '@/lib/cli/parsers';
import { remote } from '@/lib/cli/remote';
import { allPages } from '@/lib/client/api';
import type { BlueprintVersion, Diff } from '@/lib/contracts/blueprints';
import { shortCommit } from '@/lib/domain/source-settings';
import { showReleased } from './released';

const SHORT_HASH = 12;

export function addVersionCommands(blueprint: Command): void {
  onOneBlueprint(blueprint, 'versions', "List a blueprint's versions, newest first").action(
    remote(async ({ api, show }, slug: string) => {
      show(
        await allPages((cursor) => api.listVersions({ params: { slug }, query: { cursor } })),
        describeVersions,
      );
    }),
  );

  onOneBlueprint(blueprint, 'diff', 'Compare two versions (curators)')
    .argument('<from>', "a version's number", wholeNumber(1))
    .argument('<to>', "another version's number", wholeNumber(1))
    .action(
      remote(async ({ api, show }, slug: string, from: number, to: number) => {
        show(await api.diffVersions({ params: { slug }, query: { from, to } }), describeDiff);
      }),
    );

  onOneBlueprint(blueprint, 'publish', 'Make a version current, also an older one (curators)')
    .argument('<version>', "the version's number", wholeNumber(1))
    .action(
      remote(async (portal, slug: string, version: number) => {
        const saved = await portal.api.putCurrentVersion({ params: { slug }, body: { version } });
        await showReleased(
          portal,
          saved,
          (safe) => `Version ${safe.version} of ${safe.slug} is now the current one.`,
        );
      }),
    );
}

function describeVersions(versions: BlueprintVersion[]): string[] {
  return table(versions, {
    version: ({ number, current, publishedAt }) =>
      current
        ? color.green(`${number} (current)`)
        : `${number}${publishedAt ? '' : ' (unpublished)'}`,
    hash: ({ hash }) => hash.slice(0, SHORT_HASH),
    saved: ({ createdAt }) => ago(createdAt),
    by: ({ author, commit }) => (commit ? `git ${shortCommit(commit)}` : author.name),
    note: ({ note }) => note ?? '',
  });
}

function describeDiff({ from, to, files }: Diff): string | string[] {
  if (files.length === 0) return `Versions ${from} and ${to} have the same files.`;
  return files.flatMap(({ path, change, hunks }) => [
    color.bold(`--- ${change === 'added' ? '/dev/null' : `v${from}/${path}`}`),
    color.bold(`+++ ${change === 'removed' ? '/dev/null' : `v${to}/${path}`}`),
    ...(hunks.length === 0 && change === 'changed'
      ? ['Only line endings or a byte order mark differ.']
      : []),
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      color.cyan(`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`),
      ...lines.map(diffLine),
    ]),
  ]);
}
