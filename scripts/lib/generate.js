import { runQuietly } from './project.js';
import { whenChanged } from './stamp.js';

/** Writes lib/generated: the Prisma client and the tables of resource types. */
export async function generate() {
  await whenChanged(
    { stamp: 'lib/generated/prisma/.stamp', inputs: ['prisma/schema', 'package-lock.json'] },
    () =>
      // Any existing file will do as the engine: it stops a download that `generate` never uses.
      runQuietly(
        process.execPath,
        ['node_modules/prisma/build/index.js', 'generate', '--schema=prisma/schema'],
        {
          PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
        },
      ),
  );
  await whenChanged(
    {
      stamp: 'lib/generated/spec/.stamp',
      inputs: ['scripts/generate-spec.js', 'package-lock.json'],
    },
    async () => (await import('../generate-spec.js')).generateSpec(),
  );
  await whenChanged(
    {
      stamp: 'lib/generated/shapes/.stamp',
      inputs: ['scripts/generate-shapes.js', 'package-lock.json'],
    },
    async () => (await import('../generate-shapes.js')).generateShapes(),
  );
}
