import { cpSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { createPool } from '@/lib/server/db/client';
import { migrate } from '@/lib/server/db/migrate';
import { createKeyring } from '@/lib/server/core/keyring';
import { commandLine } from '../cli/run';
import { copyMigratedDatabase, createServerDatabase, runSql } from '../support/database';
import { FILES } from '../support/paths';
import { startPortal, TEST_SECRET } from '../support/portal';
import { describeWith } from '../support/prerequisites';
import { startRig } from '../support/rig';
import { FLAKY_TEMPLATE } from '../support/templates';
import { untilStatus } from '../support/until';

const AWKWARD = 'a\ttab, "quotes", \\N, \\. 😀 and a line\u2028separator\r\n';

const { folder, start, run, json, write } = commandLine(() => ({}));
const read = (name) => readFileSync(join(folder, name));
const linesOf = (name) => gunzipSync(read(name)).toString().slice(0, -1).split('\n');
const onServer = ({ url }) => ({ DATABASE_URL: url, STACKLEASE_SECRET: TEST_SECRET });

/** The rows of a backup by table, less those that a restore changes. */
function rowsIn(name) {
  const tables = {};
  let rows;
  for (const line of linesOf(name).slice(1, -1))
    if (line.startsWith('{')) rows = tables[JSON.parse(line).table] = [];
    else rows.push(line);
  const { Installation, Process, AuditEntry, Notice, InboxItem, ...others } = tables;
  for (const each of Object.values(tables)) each.sort();
  return { others, added: [...AuditEntry, ...Notice, ...InboxItem] };
}

function expectSameRows(later, earlier) {
  const [now, then] = [rowsIn(later), rowsIn(earlier)];
  expect(now.others).toEqual(then.others);
  expect(now.added).toEqual(expect.arrayContaining(then.added));
}

describeWith('postgres', 'a backup', () => {
  const cleanUps = [];
  const later = (cleanUp) => void cleanUps.push(cleanUp);
  const embedded = { STACKLEASE_DATA_DIR: join(folder, 'laptop') };
  let rig, laptop, server, portal, secret;

  async function newDatabase() {
    const database = await createServerDatabase();
    later(database.drop);
    return database;
  }

  /** Launches one environment after another for as long as `work` takes. */
  async function underLoad({ api }, prefix, work) {
    let isDone = false;
    const launchers = [1, 2].map(async (lane) => {
      for (let count = 0; !isDone; count++) {
        const body = { blueprint: rig.name, target: rig.name, ttl: '1h' };
        const { id } = await api.putEnvironment({
          params: { ref: `${prefix}-${lane}-${count}` },
          body,
        });
        await untilStatus(api, id, 'ready');
      }
    });
    const result = await work().finally(() => (isDone = true));
    await Promise.all(launchers);
    return result;
  }

  beforeAll(async () => {
    copyMigratedDatabase(embedded.STACKLEASE_DATA_DIR);
    laptop = await startPortal({ env: { ...embedded, DATABASE_URL: '', STACKLEASE_SECRET: '' } });
    later(laptop.stop);
    secret = read('laptop/secret').toString();
    const files = { 'template.yaml': FLAKY_TEMPLATE, 'README.md': AWKWARD };
    rig = await startRig(laptop.api, later, { files });
    await rig.launch({ Password: 'the-launch-password' });
    await rig.until('ready');
    server = await newDatabase();
  });
  afterAll(async () => {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  });

  it('of the embedded database under load restores whole on a server, and expiry is held', async () => {
    const made = await underLoad(laptop, 'a', () => json('backup first', embedded));
    expect(statSync(join(folder, 'first')).mode & 0o777).toBe(0o600);
    for (const hidden of [secret, 'the-launch-password'])
      expect(linesOf('first').join()).not.toContain(hidden);
    expect((await run('restore first --replace', embedded)).stderr).toContain('stop it first');
    await laptop.end();

    const moved = { DATABASE_URL: server.url, STACKLEASE_SECRET: secret };
    expect(await json('restore first', moved)).toMatchObject({ rows: made.rows, upgrades: [] });
    await json('backup second', moved);
    expectSameRows('second', 'first');
    const torn = `SELECT id FROM "Environment" own WHERE "lastEventId" <> (SELECT count(*) FROM "Event" WHERE "environmentId" = own.id)`;
    expect(await runSql(server.url, torn)).toEqual([]);
    await expect(runSql(server.url, 'DELETE FROM "AuditEntry"')).rejects.toThrow('append-only');

    portal = await startPortal({ env: moved });
    later(portal.stop);
    const { api } = portal;
    expect((await api.getExpiry()).hold).toMatchObject({
      reason: 'restore',
      needsComparison: true,
    });
    const { items: entries } = await api.listAudit({ query: { outcome: 'done' } });
    expect(entries.filter(({ action }) => /restore|hold/.test(action))).toHaveLength(2);
    const { items } = await api.listEnvironments();
    expect(items.length).toBeGreaterThan(2);
    for (const { id } of items) await untilStatus(api, id, 'ready');
    const revealed = await api.revealSecret({
      params: { ref: rig.name },
      body: { kind: 'input', name: 'Password' },
    });
    expect(revealed.value).toBe('the-launch-password');
  });

  it('of a server under load replaces an embedded database', async () => {
    const moved = { DATABASE_URL: server.url, STACKLEASE_SECRET: secret };
    await underLoad(portal, 'b', () => json('backup third', moved));
    expect((await run('restore third --replace', moved)).stderr).toContain('in use');
    await portal.end();
    expect((await run('restore third', moved)).stderr).toContain('Add --replace');

    expect(await json('restore third --replace', embedded)).toMatchObject({ replaced: true });
    await json('backup fourth', embedded);
    expectSameRows('fourth', 'third');
  });

  it('that is cut short, damaged, newer or under another key changes nothing', async () => {
    const [header, ...rest] = linesOf('first');
    const packed = (lines) => gzipSync(`${lines.join('\n')}\n`);
    const orphaned = rest.filter((line) => !line.startsWith('["tgt_'));
    const faults = [
      [read('first').subarray(0, -4), secret, 'cut short'],
      [packed([header, ...rest.slice(0, -1)]), secret, 'cut short'],
      [packed([header, ...orphaned]), secret, 'damaged'],
      [packed([header.replace('"0001_', '"9999_'), ...rest]), secret, 'A newer Stacklease'],
      ['PGDMP and more', secret, 'not a file that "stacklease backup" made'],
      [read('first'), TEST_SECRET, 'the secret here is another'],
    ];
    const state = `SELECT (SELECT count(*) FROM "Environment") AS count, to_regnamespace('stacklease_restore') AS stage`;
    const before = await runSql(server.url, state);
    for (const [content, STACKLEASE_SECRET, cause] of faults) {
      write('faulty', content);
      const env = { DATABASE_URL: server.url, STACKLEASE_SECRET };
      expect(await run('restore faulty --replace', env)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining(cause),
      });
    }
    expect(await runSql(server.url, state)).toEqual(before);
    expect((await run('backup first', onServer(server))).stderr).toContain('--overwrite');
    const unread = start('backup -', onServer(server));
    unread.child.stdout.destroy();
    expect((await unread.finished).code).toBe(1);
  });

  it('of an older version is taken through the migrations, by a user who only owns the database', async () => {
    const [old, fresh] = [await newDatabase(), await newDatabase()];
    const older = join(folder, 'migrations');
    cpSync(FILES.migrations, older, { recursive: true });
    const lacking = readdirSync(older).filter((name) => /^\d/.test(name) && name >= '0010');
    for (const name of lacking) rmSync(join(older, name), { recursive: true });
    const pool = createPool(old.url, () => {});
    await migrate(pool, older);
    await pool.query(`
      INSERT INTO "Principal" (id, kind, handle, name, role) VALUES ('who_1', 'system', 'stacklease', 'Stacklease', 'admin'), ('who_2', 'person', 'a@b.c', 'Ann', 'viewer');
      INSERT INTO "Installation" (id, "keyId", "firstAdminId") VALUES ('ins_1', '${createKeyring(TEST_SECRET).keyId}', 'who_2');
      INSERT INTO "AuditEntry" ("actorId", via, action, "subjectId", "subjectName", details) VALUES ('who_2', 'session', 'team.create', 'x', 'payments', '{}');
      CREATE TABLE notes (text text)`);
    await pool.end();

    const url = new URL(fresh.url);
    const owner = (url.username = url.password = url.pathname.slice(1));
    await runSql(
      fresh.url,
      `CREATE ROLE ${owner} LOGIN PASSWORD '${owner}'; ALTER DATABASE ${owner} OWNER TO ${owner}`,
    );
    cleanUps.unshift(() => runSql(process.env.STACKLEASE_TEST_DATABASE_URL, `DROP ROLE ${owner}`));
    await json('backup old', { DATABASE_URL: old.url });
    const restored = await json('restore old', onServer({ url: url.href }));
    expect(restored).toMatchObject({ upgrades: lacking, leftOut: ['notes'] });
    expect(
      await runSql(
        fresh.url,
        `SELECT id, words @@ 'payments' AS found FROM "AuditEntry" ORDER BY id`,
      ),
    ).toEqual([
      { id: 1, found: true },
      { id: 2, found: false },
      { id: 3, found: false },
    ]);
  });
});
