import pg from 'pg';
import { applyMigrations, migrationsIn } from '../migrate';
import { objectsIn, tablesIn, type Table } from './catalog';
import { DAMAGED, type Batch, type Header, type Tally } from './format';

/**
 * A backup is built up in a schema of its own, which nothing else reads. One transaction would
 * not do: before version 17, Postgres cannot use an enum's value in the one that added it.
 */
const STAGE = 'stacklease_restore';

export interface Staged extends Tally {
  /** Tables that were in the database but are not Stacklease's. */
  leftOut: string[];
  /** The migrations that the backup had yet to have. */
  upgrades: string[];
}

export async function clearStage(client: pg.ClientBase): Promise<void> {
  await client.query(`DROP SCHEMA IF EXISTS ${STAGE} CASCADE`);
}

/** Makes the tables as they were at the backup, fills them, and takes them through the later migrations. */
export async function stage(
  client: pg.ClientBase,
  migrationsDir: string,
  { header, batches }: { header: Header; batches: AsyncIterable<Batch> },
): Promise<Staged> {
  async function migrateTo(names: string[]) {
    await client.query(`BEGIN; SET LOCAL search_path = ${STAGE}`);
    await applyMigrations(client, migrationsDir, names);
    await client.query('COMMIT');
  }
  await clearStage(client);
  await client.query(`CREATE SCHEMA ${STAGE}`);
  await migrateTo(header.migrations);

  const tables = await tablesIn(client, STAGE);
  const loaded = await withoutChecks(client, tables, () => load(client, tables, batches)).catch(
    (cause: Error & { code?: string }) => {
      // Classes 22 and 23: a value that its column does not take, or a broken constraint.
      throw /^2[23]/.test(cause.code ?? '') ? new Error(DAMAGED, { cause }) : cause;
    },
  );
  await client.query(
    `SELECT setval(format('%I.%I', schemaname, sequencename), ($2::jsonb ->> sequencename)::bigint)
     FROM pg_sequences WHERE schemaname = $1 AND $2::jsonb ? sequencename`,
    [STAGE, header.sequences],
  );
  await client.query(`ANALYZE ${tables.map(({ quoted }) => quoted).join()}`);

  const all = await migrationsIn(migrationsDir);
  await migrateTo(all);
  return { ...loaded, upgrades: all.filter((name) => !header.migrations.includes(name)) };
}

/** The statements that put what is staged in its place. They belong in one transaction. */
export async function unstaging(client: pg.ClientBase, replaces: boolean): Promise<string[]> {
  const old = replaces ? await objectsIn(client, 'public') : [];
  const staged = await objectsIn(client, STAGE);
  return [
    ...old.map(({ type, identity }) => `DROP ${type} IF EXISTS ${identity} CASCADE`),
    // Its wake-ups are for the jobs that go. The next start makes it again.
    'DROP SCHEMA IF EXISTS graphile_worker CASCADE',
    ...staged.map(({ type, identity }) => `ALTER ${type} ${identity} SET SCHEMA public`),
    `DROP SCHEMA ${STAGE}`,
  ];
}

/**
 * Rows come in no order and must stay as they are, so foreign keys and triggers, the audit log's
 * among them, are off meanwhile. Adding the keys again checks every row. An owner may do all this.
 */
async function withoutChecks<T>(client: pg.ClientBase, tables: Table[], work: () => Promise<T>) {
  const { rows: keys } = await client.query<{ drop: string; add: string }>(
    `SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
       format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
     FROM pg_constraint WHERE contype = 'f' AND connamespace = $1::regnamespace`,
    [STAGE],
  );
  const each = (action: string) => tables.map(({ quoted }) => action.replace('@', () => quoted));
  const before = [
    ...keys.map(({ drop }) => drop),
    ...each('ALTER TABLE @ DISABLE TRIGGER USER'),
    // A migration may have added rows, which the backup has too.
    ...each('DELETE FROM @'),
  ];
  await client.query(before.join(';'));
  const result = await work();
  const after = [...each('ALTER TABLE @ ENABLE TRIGGER USER'), ...keys.map(({ add }) => add)];
  await client.query(after.join(';'));
  return result;
}

async function load(client: pg.ClientBase, tables: Table[], batches: AsyncIterable<Batch>) {
  const filled = new Set<string>();
  const leftOut = new Set<string>();
  let rows = 0;
  for await (const batch of batches) {
    const table = tables.find(({ name }) => name === batch.table);
    (table ? filled : leftOut).add(batch.table);
    if (!table || batch.rows.length === 0) continue;
    await client.query(insertInto(table, batch.columns), [`[${batch.rows.join()}]`]);
    rows += batch.rows.length;
  }
  if (filled.size < tables.length) throw new Error(DAMAGED);
  return { tables: filled.size, rows, leftOut: [...leftOut] };
}

/** Names and types are the catalog's, so nothing of the file becomes SQL. */
function insertInto({ quoted, columns }: Table, given: string[]): string {
  const known = columns.filter(({ name }) => given.includes(name));
  const values = known.map(({ name, type }) => `(value ->> ${given.indexOf(name)})::${type}`);
  return `INSERT INTO ${quoted} (${known.map(({ name }) => pg.escapeIdentifier(name)).join()})
    OVERRIDING SYSTEM VALUE SELECT ${values.join()} FROM jsonb_array_elements($1::jsonb)`;
}
