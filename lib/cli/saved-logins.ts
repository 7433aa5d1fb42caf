import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { dataDirOf } from '@/lib/local/data-dir';
import { refusal } from './problems';

const loginsSchema = z.array(z.object({ url: z.url(), token: z.string().regex(/^[\w-]+$/) }));
export type SavedLogin = z.infer<typeof loginsSchema>[number];

const fileOf = (env: NodeJS.ProcessEnv) => join(dataDirOf(env), 'logins.json');

/** One for each portal, the latest first. */
export async function savedLogins(env: NodeJS.ProcessEnv): Promise<SavedLogin[]> {
  const file = fileOf(env);
  if (!existsSync(file)) return [];
  try {
    return loginsSchema.parse(JSON.parse(await readFile(file, 'utf8')));
  } catch {
    throw refusal(
      'invalid_input',
      `${file} cannot be read, so delete it and run "stacklease login" again.`,
    );
  }
}

export async function saveLogins(env: NodeJS.ProcessEnv, logins: SavedLogin[]): Promise<void> {
  const file = fileOf(env);
  // A new file, since writing to one that exists would keep its mode.
  const unfinished = `${file}.${process.pid}`;
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(unfinished, `${JSON.stringify(logins, null, 2)}\n`, { mode: 0o600, flush: true });
  await rename(unfinished, file);
}
