import { readdir, readFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import type { BlueprintFiles } from '@/lib/domain/blueprint/files';

/** Where the files that ship with the package are, under its root folder. */
export function packageFiles(root: string) {
  return {
    root,
    web: join(root, 'dist', 'web'),
    databaseThread: join(root, 'dist', 'database-thread.mjs'),
    validatorThread: join(root, 'dist', 'validator-thread.mjs'),
    migrations: join(root, 'prisma', 'migrations'),
    starters: join(root, 'blueprints'),
  };
}

/** Every bundle lies directly in dist/. */
export function ownFiles(): PackageFiles {
  return packageFiles(join(import.meta.dirname, '..'));
}

export type PackageFiles = ReturnType<typeof packageFiles>;

export async function readStarters(folder: string): Promise<Record<string, BlueprintFiles>> {
  const starters: Record<string, BlueprintFiles> = {};
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (!entry.isDirectory()) continue;
    const files: BlueprintFiles = (starters[entry.name] = {});
    const root = join(folder, entry.name);
    for (const file of await readdir(root, { recursive: true, withFileTypes: true })) {
      if (!file.isFile() || file.name.startsWith('.')) continue;
      const path = join(file.parentPath, file.name);
      files[relative(root, path).replaceAll(sep, '/')] = await readFile(path, 'utf8');
    }
  }
  return starters;
}
