import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openApiDocument } from '@/lib/contracts/openapi';
import { createCluster } from '../support/cluster';
import { ROOT } from '../support/paths';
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

  describeWith('postgres', 'a stored database', () => {
    it('opens whole', async ({ onTestFinished }) => {
      const cluster = await createCluster();
      onTestFinished(cluster.stop);
      const restore = runStacklease(
        ['restore', join(RELEASES, version, 'backup.gz'), '--replace'],
        { DATABASE_URL: cluster.databaseUrl, STACKLEASE_SECRET: TEST_SECRET },
      );
      expect(await restore.exited, restore.output()).toBe(0);
      // With no worker, nothing goes looking for its stacks.
      const { api } = await cluster.start('web');
      for (const { endpoint, request, answer } of read('answers.json'))
        expect(await api[endpoint](request), endpoint).toMatchObject(answer);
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
