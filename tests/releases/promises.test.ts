import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { openApiDocument } from '@/lib/contracts/openapi';
import { startEmbeddedDatabase } from '@/lib/server/db/embedded/start';
import { createCluster } from '../support/cluster';
import { FILES, ROOT, scratchDir } from '../support/paths';
import { runStacklease, TEST_SECRET } from '../support/portal';
import { describeWith } from '../support/prerequisites';
import { breaksBetween } from './breaks';

const RELEASES = join(ROOT, 'tests/fixtures/releases');
const current = () => JSON.parse(JSON.stringify(openApiDocument()));

describe.each(readdirSync(RELEASES))('of release %s', (version) => {
  const read = (name) => JSON.parse(readFileSync(join(RELEASES, version, name), 'utf8'));

  it('every route and field still works', () => {
    expect(breaksBetween(read('openapi.json'), current())).toEqual([]);
  });

  /** With no worker, nothing goes looking for its stacks. */
  async function expectItsAnswers(cluster) {
    const { api } = await cluster.start('web');
    for (const { endpoint, request, answer } of read('answers.json'))
      expect(await api[endpoint](request), endpoint).toMatchObject(answer);
  }

  it("the embedded database's files open whole", async ({ onTestFinished }) => {
    const dir = scratchDir();
    const input = brotliDecompressSync(readFileSync(join(RELEASES, version, 'postgres.tar.br')));
    execFileSync('tar', ['-xf', '-', '-C', dir], { input });
    const { url, close } = await startEmbeddedDatabase({
      directory: join(dir, 'postgres'),
      socketDir: dir,
      threadPath: FILES.databaseThread,
      onCrash: expect.fail,
    });
    const drop = () => close().then(() => rmSync(dir, { recursive: true }));
    const cluster = await createCluster({ database: { url, drop } });
    onTestFinished(cluster.stop);
    await expectItsAnswers(cluster);
  });

  describeWith('postgres', 'a backup', () => {
    it('opens whole on a server', async ({ onTestFinished }) => {
      const cluster = await createCluster();
      onTestFinished(cluster.stop);
      const restore = runStacklease(
        ['restore', join(RELEASES, version, 'backup.gz'), '--replace'],
        { DATABASE_URL: cluster.databaseUrl, STACKLEASE_SECRET: TEST_SECRET },
      );
      expect(await restore.exited, restore.output()).toBe(0);
      await expectItsAnswers(cluster);
    });
  });
});

it('notices a route, a field or a value that has gone, and a field that is now required', () => {
  const later = current();
  const { Guardrail, Approval } = later.components.schemas;
  delete later.paths['/admissions'];
  delete Guardrail.properties.note;
  Approval.properties.status.enum.pop();
  later.paths['/guardrails/{name}'].put.requestBody.content['application/json'].schema.required = [
    'effect',
  ];
  expect(breaksBetween(current(), later)).toEqual(
    expect.arrayContaining([
      'POST /admissions is gone',
      'GET /guardrails: 200.items[].note is gone',
      'GET /approvals: 200.items[].status is never lapsed',
      'PUT /guardrails/{name}: body.effect is now required',
    ]),
  );
});
