import fc from 'fast-check';
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { connect as connectSocket } from 'node:net';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startEmbeddedDatabase } from '@/lib/server/db/embedded/start';
import { message, query, SYNC } from '@/lib/server/db/embedded/wire';
import { copyEmptyDatabase, runSql } from '../support/database';
import { FUZZING } from '../support/fuzzing';
import { FILES, scratchDir } from '../support/paths';

const dir = scratchDir();
let database;

const open = () =>
  startEmbeddedDatabase({
    directory: `${dir}/postgres`,
    socketDir: dir,
    threadPath: FILES.databaseThread,
    onCrash: expect.fail,
  });
const sql = (text) => runSql(database.url, text);

async function connect() {
  const client = new pg.Client(database.url).on('error', () => {});
  await client.connect();
  return client;
}

beforeAll(async () => {
  copyEmptyDatabase(dir);
  database = await open();
  await sql('CREATE TABLE note (text text)');
});

afterAll(async () => {
  await database.close();
  rmSync(dir, { recursive: true });
});

describe('the embedded database', () => {
  it('keeps concurrent transactions apart', async () => {
    await Promise.all(
      Array.from({ length: 8 }, async (_, index) => {
        const client = await connect();
        for (let round = 0; round < 10; round++) {
          await client.query('BEGIN');
          await client.query('INSERT INTO note VALUES ($1)', [index % 2 ? 'undone' : 'kept']);
          await client.query(index % 2 ? 'ROLLBACK' : 'COMMIT');
          await expect(client.query('SELECT 1 / $1::int', [0])).rejects.toThrow('division by zero');
        }
        await client.end();
      }),
    );
    expect(await sql('SELECT text, count(*)::int FROM note GROUP BY text')).toEqual([
      { text: 'kept', count: 40 },
    ]);
  });

  it('delivers a notification to those who listen, also after another stops listening', async () => {
    const [stays, leaves] = [await connect(), await connect()];
    await stays.query('LISTEN "one:channel"; LISTEN other;');
    await leaves.query('LISTEN other');
    await leaves.query('UNLISTEN *');
    const heardAfterLeaving = [];
    leaves.on('notification', (notification) => heardAfterLeaving.push(notification));

    const [[notification]] = await Promise.all([
      once(stays, 'notification'),
      sql("NOTIFY other, 'news'"),
    ]);
    expect(notification).toMatchObject({ channel: 'other', payload: 'news' });
    await leaves.query('SELECT 1');
    expect(heardAfterLeaving).toEqual([]);
    await Promise.all([stays.end(), leaves.end()]);
  });

  it('undoes the transaction and settings of a client that vanishes', async () => {
    const client = await connect();
    await client.query("SET search_path = ''");
    await client.query("BEGIN; INSERT INTO public.note VALUES ('abandoned')");
    client.connection.stream.destroy();
    expect(await sql("SELECT * FROM note WHERE text = 'abandoned'")).toEqual([]);
  });

  it('goes on serving others, whatever bytes a client sends', async () => {
    const path = `${dir}/${readdirSync(dir).find((name) => name.startsWith('.s.PGSQL'))}`;
    const startUp = Buffer.from([0, 0, 0, 9, 0, 3, 0, 0, 0]);
    const bytes = fc.uint8Array({ maxLength: 24 }).map((array) => Buffer.from(array));
    const piece = fc.oneof(
      bytes,
      fc
        .tuple(fc.constantFrom(...'QPBEDCHSFdcfpz'), bytes)
        .map(([type, body]) => message(type, body)),
      fc.constantFrom(SYNC, query('BEGIN'), query('SELECT 1 / 0'), query('LISTEN other')),
    );
    const bystander = await connect();
    const property = fc.asyncProperty(
      fc.oneof(bytes, fc.constant(startUp), fc.constant(startUp)),
      fc.array(piece, { maxLength: 6 }),
      async (first, rest) => {
        const socket = connectSocket(path).on('error', () => {});
        await new Promise((closed) =>
          socket
            .end(Buffer.concat([first, ...rest, SYNC]))
            .resume()
            .on('close', closed),
        );
        expect((await bystander.query('SELECT $1::int + 1 AS sum', [1])).rows).toEqual([
          { sum: 2 },
        ]);
      },
    );
    await fc.assert(property, { ...FUZZING, endOnFailure: true });
    await bystander.end();
  });

  it('carries a large value both ways', async () => {
    const client = await connect();
    const text = 'é'.repeat(2_000_000);
    expect((await client.query('SELECT $1::text AS text', [text])).rows[0].text === text).toBe(
      true,
    );
    await client.end();
  });

  it('syncs commits to disk, and has them after it is opened again', async () => {
    expect(await sql("SELECT current_setting('fsync') AS fsync")).toEqual([{ fsync: 'on' }]);
    await sql("INSERT INTO note VALUES ('lasting')");
    await database.close();
    database = await open();
    expect(await sql("SELECT * FROM note WHERE text = 'lasting'")).toHaveLength(1);
  });
});
