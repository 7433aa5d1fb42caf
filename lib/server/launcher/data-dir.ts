import { constants, existsSync } from 'node:fs';
import { access, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { newSecret } from '@/lib/server/core/ids';

export async function prepareDataDir(dataDir: string): Promise<void> {
  try {
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    await access(dataDir, constants.W_OK);
  } catch (cause) {
    throw new Error(
      `The data folder ${dataDir} cannot be written, so set STACKLEASE_DATA_DIR to one that can.`,
      { cause },
    );
  }
}

const secretPaths = (dataDir: string) =>
  [join(dataDir, 'secret'), join(dataDir, 'old-secret')] as const;
const read = async (file: string) => (await readFile(file, 'utf8')).trim();

/** The secrets that the data folder has, without making one. */
export function existingSecrets(dataDir: string): Promise<string[]> {
  return Promise.all(secretPaths(dataDir).filter(existsSync).map(read));
}

/**
 * The embedded portal's own secret, made on first start. To `replace` it, the present one is kept
 * until nothing is encrypted under it. Needs the data folder's lock.
 */
export async function storedSecrets(dataDir: string, replace: boolean) {
  const [path, oldPath] = secretPaths(dataDir);
  // One that is there already is of a rotation that was cut short, which goes on instead.
  if (replace && existsSync(path) && !existsSync(oldPath)) await rename(path, oldPath);
  if (!existsSync(path)) {
    await writeFile(`${path}.unfinished`, newSecret(), { mode: 0o600, flush: true });
    await rename(`${path}.unfinished`, path);
  }
  if (!existsSync(oldPath)) return { secret: await read(path) };
  return {
    secret: await read(path),
    otherSecret: await read(oldPath),
    forgetOtherSecret: () => rm(oldPath),
  };
}
