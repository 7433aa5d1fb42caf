import pg from 'pg';
import { beforeAll, describe, expect, it } from 'vitest';
import { allPages } from '@/lib/client/api';
import { createDb } from '@/lib/server/db/client';
import { refreshStarters } from '@/lib/server/services/blueprints/starters';
import { commandLine } from '../cli/run';
import { signedIn } from '../support/people';
import { problemOf, sharedPortal } from '../support/shared-portal';
import { queueTemplate } from '../support/templates';

const portal = sharedPortal({ env: { STACKLEASE_SIMULATOR_SPEED: '1000' } });
const cli = commandLine(() => ({ STACKLEASE_URL: portal.url, STACKLEASE_TOKEN: portal.token }));
const found = async (query) => (await portal.api.listAudit({ query })).items;
const summaries = async (query) => (await found(query)).map(({ summary }) => summary);
let ada, bo, demo, deploy;

beforeAll(async () => {
  ada = await signedIn(portal, 'ada', 'admin');
  bo = await signedIn(portal, 'bo');
  deploy = await ada.api.issueToken({ body: { name: 'Deploy', scope: 'full' } });
  const [params, asToken] = [{ name: 'hook' }, portal.apiAs(deploy.token)];
  await ada.api.putChannel({
    params,
    body: { kind: 'webhook', url: 'http://127.0.0.1:9/a', kinds: [] },
  });
  await asToken.putChannel({ params, body: { kind: 'webhook', url: 'http://localhost:9/b' } });
  await asToken.revokeToken({ params: deploy });
  await portal.api.putBlueprint({
    params: { slug: 'queue' },
    body: { files: { 'template.json': queueTemplate() } },
  });
  demo = await ada.api.putEnvironment({ params: { ref: 'demo' }, body: { blueprint: 'queue' } });
});

describe('a search', () => {
  it('tells who changed a thing, from what to what, how and from where', async () => {
    expect(await found({ subject: ' Hook ', action: 'channel.change' })).toMatchObject([
      {
        summary: 'ada changed the channel hook.',
        actor: { handle: ada.email },
        token: { id: deploy.id, name: 'Deploy' },
        address: '127.0.0.1',
        outcome: 'done',
        details: {
          before: { host: '127.0.0.1:9' },
          after: { host: 'localhost:9' },
          urlChanged: true,
        },
      },
    ]);
  });

  it.for([
    [{ token: 'deploy' }, ['token.revoke', 'channel.change']],
    [
      { actor: 'ADA@example.com', action: 'channel', since: '1h' },
      ['channel.change', 'channel.add'],
    ],
    [{ search: 'LOCALHOST:9 chan ada' }, ['channel.change']],
    [{ subject: 'bo@example.com', action: 'person' }, ['person.add']],
    [{ actor: 'ada', until: '1h' }, []],
    [{ actor: 'nobody' }, []],
    [{ action: '%' }, []],
    [{ search: "':* | \\" }, []],
  ])('by %j', async ([query, actions]) => {
    expect((await found(query)).map(({ action }) => action)).toEqual(actions);
  });

  it('names a time that it cannot read', async () => {
    for (const query of [{ until: '03/04/2026' }, { since: '1d', until: '2d' }])
      expect((await problemOf(found(query))).findings).toMatchObject([{ field: 'until' }]);
  });

  it('is in the command', async () => {
    expect(
      await cli.succeed('audit --token deploy --action channel --since 2020-01-01 --long'),
    ).toMatch(
      /ada changed the channel hook\.\n.*by token Deploy.*\n +host: 127.0.0.1:9 → localhost:9\n$/,
    );
  });
});

describe('a refusal', () => {
  it('is kept if it hides something or answers a write, and not for a mere typo', async () => {
    const missing = { params: { ref: 'missing' } };
    await problemOf(bo.api.getEnvironment(missing));
    await problemOf(bo.api.forecastLaunch({ params: { slug: 'queue' }, body: { unknown: 1 } }));
    await problemOf(bo.api.getEnvironment({ params: { ref: demo.id } }));
    await problemOf(bo.api.deleteEnvironment(missing));
    await problemOf(
      bo.api.putEnvironment({ params: { ref: 'x' }, body: { blueprint: 'queue', no: 1 } }),
    );
    const entries = await found({ actor: bo.id, outcome: 'refused' });
    expect(entries.map(({ summary }) => summary)).toEqual([
      'bo was refused a launch or an update on x: the input was not accepted.',
      'bo was refused “delete environment” on missing: it was not found.',
      'bo was refused “get environment” on demo: it is hidden from them.',
    ]);
    expect(entries[0].details).toEqual({
      endpoint: 'PUT /environments/{ref}',
      status: 422,
      code: 'invalid_input',
      findings: ['unknown_field'],
    });
  });

  it('cannot flood the log, nor can a flood hide another', async () => {
    const many = (count, request) =>
      Promise.all(Array.from({ length: count }, (_, n) => problemOf(request(n))));
    await many(10, () => bo.api.listChannels());
    await many(70, (n) => bo.api.removeTeam({ params: { name: `team-${n}` } }));
    await problemOf(bo.api.listAudit());
    expect(await found({ action: 'refused.list_channels' })).toHaveLength(1);
    const flood = await found({ action: 'refused.remove_team' });
    expect(flood).toHaveLength(60);
    expect(flood[0].details.limitReached).toBe(true);
    expect(await found({ action: 'refused.list_audit' })).toHaveLength(1);
  });
});

describe('an export', () => {
  it('has every match once, though they share one moment, and is audited', async () => {
    await portal.sql(`
      INSERT INTO "AuditEntry" (at, "actorId", via, action, "subjectId", "subjectName", details)
      SELECT '2020-02-02T12:00Z', '${bo.id}', 'session', 'team.add', n, n, '{}' FROM generate_series(1, 4000) n`);
    const filter = { since: '2020-02-02', until: '2020-02-02' };
    const text = await (await ada.api.exportAuditLines({ query: filter })).text();
    const lines = text
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(new Set(lines.map(({ id }) => id)).size).toBe(4000);
    expect(lines).toEqual(
      await allPages((cursor) =>
        portal.api.listAudit({ query: { ...filter, cursor, limit: 1000 } }),
      ),
    );
    expect(await found({ action: 'audit.export' })).toMatchObject([
      { actor: { id: ada.id }, details: { format: 'jsonl', filter } },
    ]);
  });

  it('as CSV opens in Excel, and holds no formula', async () => {
    const body = { role: 'viewer', name: '=Zoë();@x' };
    await portal.api.putPerson({ params: { email: 'zoe@example.com' }, body });
    const [head, row, end] = (
      await cli.succeed('audit --subject zoe@example.com --export csv')
    ).split('\r\n');
    expect(head).toMatch(/^\uFEFFid,at,actor,/);
    expect(row).toContain(",'=Zoë();'@x,");
    expect(end).toBe('');
  });
});

it.for([
  `UPDATE "AuditEntry" SET action = 'other'`,
  'DELETE FROM "AuditEntry"',
  'TRUNCATE "AuditEntry"',
  'TRUNCATE "Principal" CASCADE',
])('the database refuses %s', async (statement) => {
  await expect(portal.sql(statement)).rejects.toThrow('append-only');
});

it('a share or a hand-over is told once to those who gain by it', async () => {
  await portal.api.putTeam({ params: { name: 'crew' }, body: { members: [ada.email, bo.email] } });
  for (const who of [bo.email, bo.email, 'team:crew'])
    await ada.api.putShare({ params: { ref: demo.id, who }, body: { level: 'view' } });
  const told = async ({ api }) =>
    (await api.listNotifications()).items.flatMap(({ kind, title }) =>
      kind === 'shared' ? title : [],
    );
  expect(await told(bo)).toEqual([
    'ada shared demo with the team crew',
    'ada shared demo with you',
  ]);
  await ada.api.handOver({ params: { ref: demo.id }, body: { owner: bo.email } });
  expect((await told(bo))[0]).toBe('ada handed demo to you');
  expect(await told(ada)).toEqual([]);
});

it('a newer release replaces only the starters that nobody has changed', async ({
  onTestFinished,
}) => {
  const pool = new pg.Pool({ connectionString: portal.sqlUrl(), options: '-c timezone=UTC' });
  onTestFinished(() => pool.end());
  const [kept, edited, drafted] = (await portal.api.listBlueprints()).items
    .map(({ slug }) => slug)
    .filter((slug) => slug !== 'queue');
  const filesOf = (note) => ({ 'template.json': queueTemplate(), 'README.md': note });
  await ada.api.putBlueprint({ params: { slug: edited }, body: { files: filesOf('Ours') } });
  await ada.api.putDraft({ params: { slug: drafted }, body: { files: filesOf('Ours') } });
  const start = (release) =>
    refreshStarters(
      createDb(pool),
      Object.fromEntries([kept, edited, drafted, 'queue'].map((slug) => [slug, filesOf(release)])),
    );
  const published = () => summaries({ actor: 'stacklease', action: 'blueprint.publish' });
  const installed = await published();

  await Promise.all([start('Second'), start('Second')]);
  await start('Third');
  await start('Second');
  expect(await published()).toEqual([
    `Stacklease published version 3 of ${kept}.`,
    `Stacklease published version 2 of ${kept}.`,
    ...installed,
  ]);
});
