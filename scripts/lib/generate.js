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
      inputs: ['scripts/lib/resource-tables.js', 'package-lock.json'],
    },
    async () => (await import('./resource-tables.js')).writeResourceTables(),
  );
}
