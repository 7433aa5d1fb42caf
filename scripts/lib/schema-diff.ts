import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as engineGlue from '@prisma/schema-engine-wasm/schema_engine_bg';
import type pg from 'pg';
import { createPool } from '@/lib/server/db/client';
import { serveOnSocket } from '@/lib/server/db/embedded/bridge';
import { SOCKET_NAME, socketUrl } from '@/lib/server/db/embedded/start';
import { migrate } from '@/lib/server/db/migrate';

/** Catalog types that the adapter cannot read, each with the text type that stands in for it. */
const READABLE_TYPES: Record<number, number> = { 18: 25, 19: 25, 1002: 1009, 1003: 1009 };

/**
 * The SQL that would take the migrated database to the schema, or `undefined` if they agree.
 * It uses the WebAssembly build of Prisma's engine, which needs no download.
 */
export async function pendingSchemaChanges(prismaDir: string): Promise<string | undefined> {
  const socketDir = mkdtempSync(join(tmpdir(), 'schema-'));
  const db = await PGlite.create();
  const stopServing = await serveOnSocket(db, join(socketDir, SOCKET_NAME));
  const pool = createPool(socketUrl(socketDir), () => {});
  try {
    await migrate(pool, join(prismaDir, 'migrations'));
    return await diff(forIntrospection(pool), join(prismaDir, 'schema'));
  } finally {
    await pool.end();
    await stopServing();
    await db.close();
    rmSync(socketDir, { recursive: true });
  }
}

async function diff(pool: pg.Pool, schemaDir: string): Promise<string | undefined> {
  const files = readdirSync(schemaDir).map((path) => ({
    path,
    content: readFileSync(join(schemaDir, path), 'utf8'),
  }));
  await loadEngine();
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool));
  const engine = await engineGlue.SchemaEngine.new(
    { datamodels: files.map(({ path, content }) => [path, content]) },
    () => {},
    adapter,
  );

  const { stdout, exitCode } = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: '.' },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? undefined : (stdout ?? undefined);
}

async function loadEngine(): Promise<void> {
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
  const gluePath = createRequire(import.meta.url).resolve(
    '@prisma/schema-engine-wasm/schema_engine_bg',
  );
  const binary = readFileSync(join(dirname(gluePath), 'schema_engine_bg.wasm'));
  const imports = { './schema_engine_bg.js': engineGlue } as unknown as WebAssembly.Imports;
  const { instance } = await WebAssembly.instantiate(binary, imports);
  (engineGlue as unknown as { __wbg_set_wasm(exports: unknown): void }).__wbg_set_wasm(
    instance.exports,
  );
  (instance.exports.__wbindgen_start as () => void)();
}

/** Works around two catalog queries that the engine cannot read through the adapter. */
function forIntrospection(pool: pg.Pool): pg.Pool {
  const query = pool.query.bind(pool);
  return Object.assign(pool, {
    async query(config: pg.QueryConfig, values?: unknown[]) {
      const result = await query(config, values);
      for (const field of result.fields) {
        field.dataTypeID = READABLE_TYPES[field.dataTypeID] ?? field.dataTypeID;
        if (field.name === 'constraint_definition') result.rows = [];
      }
      return result;
    },
  });
}
