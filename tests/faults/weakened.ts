import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { bundleOptions } from '@/scripts/lib/bundle.js';
import { ROOT } from '../support/paths';

/** Each takes a safeguard out of the steps, to show that the run notices. */
export const WEAKENINGS = {
  token: [/(?<=token: |arn, |arn \?\? '', )step\.token/g, '`stacklease-${crypto.randomUUID()}`'],
  ownership: [/!tagsProveOurs\(/g, 'false && tagsProveOurs('],
};

/** Builds the command without those beside the real one, whose other files it needs. */
export async function buildWithout(names: string[]) {
  const untouched = new Set(names);
  const weaken = (name: string, text: string) =>
    text.replace(WEAKENINGS[name][0], () => (untouched.delete(name), WEAKENINGS[name][1]));
  const { metafile } = await build({
    ...bundleOptions,
    entryPoints: { weakened: bundleOptions.entryPoints.cli },
    chunkNames: 'weakened-[hash]',
    metafile: true,
    plugins: [
      ...bundleOptions.plugins,
      {
        name: 'weaken',
        setup: (bundler) =>
          bundler.onLoad({ filter: /jobs\/steps\/.*\.ts$/ }, async ({ path }) => ({
            loader: 'ts',
            contents: names.reduce(
              (text, name) => weaken(name, text),
              await readFile(path, 'utf8'),
            ),
          })),
      },
    ],
  });
  const remove = () =>
    Promise.all(Object.keys(metafile.outputs).map((path) => rm(join(ROOT, path))));
  if (untouched.size === 0) return { cli: join(ROOT, 'dist/weakened.mjs'), remove };
  await remove();
  throw new Error(`The steps no longer have the code that "${[...untouched]}" takes out.`);
}
