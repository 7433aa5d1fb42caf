import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pendingSchemaChanges } from './lib/schema-diff';

const [name] = process.argv.slice(2);
if (!name || !/^[a-z0-9_]+$/.test(name)) {
  console.error('Usage: npm run migration -- name_in_snake_case');
  process.exit(2);
}

const script = await pendingSchemaChanges('prisma');
if (script) {
  const count = readdirSync('prisma/migrations').filter((entry) => /^\d/.test(entry)).length;
  const folder = join('prisma/migrations', `${String(count + 1).padStart(4, '0')}_${name}`);
  mkdirSync(folder);
  writeFileSync(join(folder, 'migration.sql'), script);
  console.log(`Wrote ${folder}/migration.sql`);
} else {
  console.log('The migrations already match prisma/schema.');
}
