import pg from 'pg';
import { appliedMigrations } from '../migrate';
import { isStacklease, tablesIn, type Table } from './catalog';
import { BATCH, END, type Header, type Section, type Tally } from './format';

const AS_TEXT = { getTypeParser: () => (text: string) => text };

/** Whatever the server's own settings, values are written so that any other reads them alike. */
const BEGIN_SNAPSHOT = `
  BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
  SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL extra_float_digits = 3;
  SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`;

/**
 * Takes one snapshot of every table, and gives the backup's text as it is read. The queue of
 * wake-ups is left out: they carry no state, and a sweep makes them anew.
 *
 * An open transaction would stop the `embedded` database's portal. There the cursors copy their
 * rows to temporary files as it commits, and are read between the portal's own turns.
 */
export async function takeSnapshot(client: pg.ClientBase, version: string, embedded: boolean) {
  // That database has one session, in which a backup that was killed has left its cursors.
  await client.query('CLOSE ALL');
  await client.query(BEGIN_SNAPSHOT);
  const tables = await tablesIn(client, 'public');
  if (!isStacklease(tables))
    throw new Error('Stacklease has not run on that database, so there is nothing to back up.');
  for (const [index, { quoted, columns }] of tables.entries()) {
    const names = columns.map(({ name }) => pg.escapeIdentifier(name));
    await client.query(
      `DECLARE backup_${index} NO SCROLL CURSOR ${embedded ? 'WITH HOLD' : ''} FOR SELECT ${names.join()} FROM ${quoted}`,
    );
  }
  const header = await headerOf(client, version);
  if (embedded) await client.query('COMMIT');

  const tally: Tally = { tables: tables.length, rows: 0 };
  async function* text() {
    yield `${JSON.stringify(header)}\n`;
    for (const [index, table] of tables.entries())
      yield* textOf(client, `backup_${index}`, table, tally);
    if (!embedded) await client.query('COMMIT');
    yield `${END}\n`;
  }
  return { header, tally, text: text() };
}

async function headerOf(client: pg.ClientBase, version: string): Promise<Header> {
  const { rows } = await client.query<
    Pick<Header, 'installationId' | 'keyId' | 'sequences'> & { now: Date }
  >(`
    SELECT id AS "installationId", "keyId", now(), (
      SELECT coalesce(json_object_agg(sequencename, last_value::text), '{}') FROM pg_sequences
      WHERE schemaname = 'public' AND last_value IS NOT NULL
    ) AS sequences FROM "Installation"`);
  if (!rows[0]) throw new Error('The portal has yet to finish its first start on that database.');
  const { now, ...facts } = rows[0];
  const migrations = await appliedMigrations(client);
  const madeAt = now.toISOString();
  return { format: 'stacklease-backup', layout: 1, version, madeAt, ...facts, migrations };
}

async function* textOf(client: pg.ClientBase, cursor: string, table: Table, tally: Tally) {
  const section: Section = { table: table.name, columns: table.columns.map(({ name }) => name) };
  yield `${JSON.stringify(section)}\n`;
  // A row may be an event or a whole blueprint, so each batch is sized by the one before.
  for (let count = 4; ;) {
    const query = { text: `FETCH ${count} FROM ${cursor}`, rowMode: 'array', types: AS_TEXT };
    const { rows } = await client.query(query);
    if (rows.length === 0) break;
    const text = rows.map((row) => `${JSON.stringify(row)}\n`).join('');
    tally.rows += rows.length;
    yield text;
    const fitting = Math.ceil((rows.length * BATCH.characters) / text.length);
    count = Math.min(count * 2, fitting, BATCH.rows);
  }
  await client.query(`CLOSE ${cursor}`);
}
