import { lstat, mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { HOUR_MS } from '@/lib/domain/duration';
import { runGit } from './run';

const PREFIX = 'stacklease-git-';
const ABANDONED_AFTER_MS = HOUR_MS;

/** Lends an empty bare repository. With no work tree, no filter or submodule can run. */
export async function withScratchRepository<Result>(
  signal: AbortSignal,
  work: (gitDir: string) => Promise<Result>,
): Promise<Result> {
  const gitDir = await mkdtemp(join(tmpdir(), PREFIX));
  try {
    await runGit(['init', '--quiet', '--bare', '--template='], { gitDir, signal });
    return await work(gitDir);
  } finally {
    await rm(gitDir, { recursive: true, force: true, maxRetries: 3 });
  }
}

export async function fetchedBytes(gitDir: string): Promise<number> {
  const folder = join(gitDir, 'objects', 'pack');
  let bytes = 0;
  // Git renames a pack when it is whole, so one may be gone by now.
  for (const name of await readdir(folder)) bytes += (await statOf(join(folder, name)))?.size ?? 0;
  return bytes;
}

/** Those of a process that was killed while it synced. */
export async function deleteAbandonedClones(): Promise<void> {
  for (const name of await readdir(tmpdir())) {
    if (!name.startsWith(PREFIX)) continue;
    const path = join(tmpdir(), name);
    const stats = await statOf(path);
    if (
      stats &&
      stats.uid === process.getuid?.() &&
      Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS
    )
      await rm(path, { recursive: true, force: true });
  }
}

function statOf(path: string) {
  return lstat(path).catch(() => undefined);
}
