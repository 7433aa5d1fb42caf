import { existsSync, rmSync, statSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import type { Readable, Writable } from 'node:stream';
import { EXIT_CODES } from './exit';
import { refusal } from './problems';

/** In place of a path: stdout or stdin. */
export const PIPE = '-';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EACCES: 'this user may not',
};

function explained(doing: string) {
  return (error: NodeJS.ErrnoException): never => {
    const reason = error.syscall && REASONS[error.code ?? ''];
    throw reason ? refusal('invalid_input', `Cannot ${doing}: ${reason}.`) : error;
  };
}

function refuseFolder(path: string): void {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw refusal('invalid_input', `${path} is a folder, so name a file in it.`);
}

/** The file gets its name only once it is whole and on disk, and only its owner may read it. */
export async function writeWhole<T>(
  path: string,
  overwrite: boolean,
  write: (file: Writable) => Promise<T>,
): Promise<T> {
  if (path === PIPE) return writeToPipe(write);
  refuseFolder(path);
  if (existsSync(path) && !(overwrite && statSync(path).isFile()))
    throw refusal('conflict', `${path} exists, so name another file or add --overwrite.`);

  const unfinished = `${path}.${process.pid}.unfinished`;
  const handle = await open(unfinished, 'wx', 0o600).catch(explained(`write ${path}`));
  process.once('exit', () => rmSync(unfinished, { force: true }));
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.once(signal, () => process.exit(EXIT_CODES.interrupted));
  const result = await write(handle.createWriteStream({ flush: true }));
  await rename(unfinished, path);
  return result;
}

async function writeToPipe<T>(write: (file: Writable) => Promise<T>): Promise<T> {
  if (process.stdout.isTTY)
    throw refusal('invalid_input', 'A backup is not for a terminal, so pipe it or name a file.');
  // A reader that leaves early ends the command, which must not then pass for a success.
  process.exitCode = EXIT_CODES.failure;
  const result = await write(process.stdout);
  process.exitCode = 0;
  return result;
}

export async function openToRead(path: string): Promise<Readable> {
  if (path === PIPE) return process.stdin;
  refuseFolder(path);
  return (await open(path).catch(explained(`read ${path}`))).createReadStream();
}
