import type { BlueprintFiles } from '@/lib/domain/blueprint/files';
import type { Manifest } from '@/lib/domain/blueprint/manifest';
import { atKey, atValue, spelt } from '@/lib/domain/blueprint/manifest-finding';
import { resolvePath } from '@/lib/domain/blueprint/paths';
import type { ManifestFile } from '@/lib/domain/blueprint/read-manifest';
import type { Finding } from '@/lib/domain/finding';
import { closestName } from '@/lib/domain/spelling';
import { entryOf } from '@/lib/domain/template/types';
import { withGuess } from '@/lib/domain/words';

const STACK_KEY = /^[A-Za-z][A-Za-z0-9-]{0,15}$/;
/** What the timeline calls the portal's own parts of a launch. */
const RESERVED_KEY = /^(key-pair|(step|probe)-\d+)$/;
const OF_ONE_STACK = ['template', 'parameters', 'count', 'userData'] as const;

/** The file that a path in the manifest names, if it is among these. */
export function pathAmong(paths: string[], written: string): string | undefined {
  const path = resolvePath('', written);
  return paths.find((each) => each === path);
}

export function missingFile(paths: string[], written: string) {
  const meant = closestName(written, paths) ?? paths.find((path) => path.endsWith(`/${written}`));
  const message = withGuess(`${written} is not among the blueprint's text files.`, meant);
  return { code: 'manifest_file', message, ...spelt(meant) };
}

/** What keeps the section `stacks` from being read. */
export function* stackFaults(
  file: ManifestFile,
  manifest: Manifest,
  paths: string[],
): Generator<Finding> {
  const code = 'manifest_invalid';
  const stacks = Object.entries(manifest.stacks ?? {});
  if (stacks.length === 0)
    yield atKey(file, ['stacks'], { code, message: 'stacks cannot be empty.' });
  for (const key of OF_ONE_STACK.filter((each) => manifest[each])) {
    const message = `With "stacks:", ${key} belongs under one of them.`;
    yield atKey(file, [key], { code, message });
  }
  for (const [key, { template }] of stacks) {
    if (!STACK_KEY.test(key) || RESERVED_KEY.test(key)) {
      const message = RESERVED_KEY.test(key)
        ? `${key} is a name of the portal's own, so call the stack something else.`
        : "A stack's key has up to 16 letters, digits and hyphens, and starts with a letter.";
      yield atKey(file, ['stacks', key], { code, message });
    }
    if (!pathAmong(paths, template))
      yield atValue(file, ['stacks', key, 'template'], missingFile(paths, template));
  }
}

/** The paths, as written, of the files that are scripts or are copied to hosts. */
function writtenScriptPaths({ stacks = {}, userData, steps = [] }: Manifest): string[] {
  return [
    ...[{ userData }, ...Object.values(stacks)].flatMap((each) =>
      Object.values(each.userData ?? {}),
    ),
    ...steps.flatMap(({ copy }) => copy ?? []),
  ];
}

export function scriptsIn(files: BlueprintFiles, manifest: Manifest): Map<string, string> {
  const paths = Object.keys(files);
  const named = writtenScriptPaths(manifest).flatMap((written) => pathAmong(paths, written) ?? []);
  return new Map(named.map((path) => [path, entryOf(files, path) ?? '']));
}
