import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import {
  readBlueprint,
  type BlueprintContents,
  type BlueprintFiles,
} from '@/lib/domain/blueprint/files';
import { readEntry, readFolder, type FolderReading } from '@/lib/domain/blueprint/folder';
import { readLoneTemplate } from '@/lib/domain/blueprint/lone-template';
import { nestingsOf, type Nesting } from '@/lib/domain/blueprint/nesting';
import { MANIFEST_PATHS } from '@/lib/domain/blueprint/read-manifest';
import { isBlocking, type Finding } from '@/lib/domain/finding';
import { isTemplateError } from '@/lib/domain/template/error';
import { parseTemplate } from '@/lib/domain/template/parse';
import { diskTree, readBytes, unreadable } from './files';
import { invalidFile } from './problems';

export interface LocalFiles {
  files: BlueprintFiles;
  /** Where one of `files` is on disk. Without a file, the path that was read. */
  pathOf(file?: string): string;
  /** A note for each file that was left out, which it names as `files` would. */
  skipped: Finding[];
}

export interface LocalBlueprint extends LocalFiles {
  contents: BlueprintContents;
}

/** Reads a folder, or one template with what belongs to it. Throws only for what is unreadable. */
export async function readLocalFiles(path: string): Promise<LocalFiles> {
  const stats = await stat(path).catch(unreadable(path));
  if (stats.isDirectory()) return readWholeFolder(path);
  return (await blueprintRootedAt(path)) ?? readWithChildren(path);
}

/** Reads and checks one template, or a blueprint's folder. */
export async function readLocalBlueprint(path: string): Promise<LocalBlueprint> {
  return checked(await readLocalFiles(path));
}

/** One that names no file is about the path that was read. */
function placed(findings: Finding[], pathOf: LocalFiles['pathOf']): Finding[] {
  return findings.map((finding) => ({ ...finding, file: pathOf(finding.file) }));
}

function checked(local: LocalFiles): LocalBlueprint {
  const { contents, findings } = readBlueprint(local.files);
  if (!contents) throw invalidFile(placed(findings, local.pathOf));
  return { ...local, contents };
}

async function readWholeFolder(path: string): Promise<LocalFiles> {
  return readable(await readFolder(diskTree(path)), (file) => (file ? join(path, file) : path));
}

/** Taken without the `blueprint.yaml` beside it, a root template would show what that masks. */
async function blueprintRootedAt(path: string): Promise<LocalFiles | undefined> {
  const [folder, name] = [dirname(path), basename(path)];
  if (!MANIFEST_PATHS.some((manifest) => existsSync(join(folder, manifest)))) return undefined;
  const local = await readWholeFolder(folder);
  const root = readBlueprint(local.files).contents?.template.path;
  // While the folder has an error, any of its files may be the root.
  const mayBeRoot = root ? root === name : Object.hasOwn(local.files, name);
  return mayBeRoot ? local : undefined;
}

async function readWithChildren(path: string): Promise<LocalFiles> {
  const [folder, name] = [dirname(path), basename(path)];
  // Whoever names a file may name a link, or a pipe.
  const text = await readEntry(
    { read: readBytes },
    name,
    { kind: 'file', path },
    { required: true },
  );
  if (typeof text !== 'string') throw invalidFile([{ ...text, file: path }]);

  const { origins, ...reading } = await readLoneTemplate(
    diskTree(folder),
    { name, text },
    nestingsIn,
  );
  return readable(reading, (file) => {
    const origin = origins.get(file ?? '') ?? file ?? name;
    return origin === name ? path : join(folder, origin);
  });
}

export function readable(
  { files, findings }: FolderReading,
  pathOf: LocalFiles['pathOf'],
): LocalFiles {
  if (findings.some(isBlocking)) throw invalidFile(placed(findings.filter(isBlocking), pathOf));
  return { files, pathOf, skipped: findings };
}

export function nestingsIn(file: string, text: string): Nesting[] {
  try {
    return nestingsOf(file, parseTemplate(text));
  } catch (error) {
    if (isTemplateError(error)) return [];
    throw error;
  }
}
