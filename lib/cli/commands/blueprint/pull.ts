import type { Command } from 'commander';
import { examples, onOneBlueprint, versionOption } from '@/lib/cli/arguments';
import { localPath } from '@/lib/cli/files';
import { ifFound } from '@/lib/cli/problems';
import { remote, type Portal } from '@/lib/cli/remote';
import type { Written } from '@/lib/cli/write-blueprint';
import { allPages, type Api } from '@/lib/client/api';
import type { BlueprintFiles } from '@/lib/domain/blueprint/files';
import { counted } from '@/lib/domain/words';

export function addPull(blueprint: Command): void {
  pullCommand(blueprint, "Write a version's files into a folder, exactly as they were (curators)")
    .addOption(versionOption())
    .addHelpText(
      'after',
      examples('blueprint pull search', 'blueprint pull search old --version 1'),
    )
    .action(remote(pull));
}

export function pullCommand(parent: Command, description: string): Command {
  return onOneBlueprint(parent, 'pull', description)
    .argument('[folder]', 'where to (default: a folder named as the slug)', localPath)
    .option('--force', 'overwrite changes that were never pushed');
}

async function pull(
  { api, show }: Portal,
  slug: string,
  folder: string | undefined,
  options: { version?: number; force?: boolean },
) {
  const version = options.version ?? (await api.getBlueprint({ params: { slug } })).version;
  const { files, hash } = await api.getVersion({ params: { slug, version } });
  const written = await writePulled(api, slug, folder ?? slug, files, options);
  show({ slug, version, hash, ...written }, (pulled) =>
    describeWritten(`version ${version} of ${pulled.slug}`, pulled),
  );
}

export async function writePulled(
  api: Api,
  slug: string,
  folder: string,
  files: BlueprintFiles,
  { force }: { force?: boolean },
): Promise<Written> {
  const { writeBlueprint } = await import('@/lib/cli/write-blueprint');
  const versions = await ifFound(
    allPages((cursor) => api.listVersions({ params: { slug }, query: { cursor } })),
  );
  return writeBlueprint(folder, files, { force, savedHashes: versions?.map(({ hash }) => hash) });
}

export function describeWritten(
  what: string,
  { folder, written, removed, others }: Written,
): string[] {
  return [
    written.length === 0
      ? `${folder} already holds ${what}.`
      : `Wrote ${counted(written.length, 'file')} of ${what} into ${folder}.`,
    ...(removed.length > 0 ? [`Removed, as part of another version: ${removed.join(', ')}`] : []),
    ...(others.length > 0 ? [`Left as they are, and not part of it: ${others.join(', ')}`] : []),
  ];
}
