// Keeps this version's OpenAPI document, a database as files and as a backup, and what the API reads from it.
import { execFileSync } from 'node:child_process';
import { brotliCompressSync, constants } from 'node:zlib';
import '../support/offline';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openApiDocument } from '@/lib/contracts/openapi';
import manifest from '@/package.json' with { type: 'json' };
import { ROOT } from '../support/paths';
import { runStacklease, startPortal, TEST_SECRET } from '../support/portal';
import { FLAKY_TEMPLATE } from '../support/templates';
import { untilStatus } from '../support/until';

/** These are worked out from the time of asking. */
const PASSING = new Set(['overdue', 'nextReadyBy', 'lastUsedAt']);

const folder = join(ROOT, 'tests/fixtures/releases', manifest.version);

const portal = await startPortal({
  env: { STACKLEASE_SECRET: TEST_SECRET, STACKLEASE_SIMULATOR_SPEED: '1000' },
});
try {
  const { api } = portal;
  const launch = async (ref: string, body: object, status) => {
    const { id } = await api.putEnvironment({
      params: { ref },
      body: { blueprint: 'flaky', ...body },
    });
    return untilStatus(api, id, status);
  };
  await api.putBlueprint({
    params: { slug: 'flaky' },
    body: { files: { 'template.yaml': FLAKY_TEMPLATE } },
  });
  await api.putTeam({ params: { name: 'payments' }, body: {} });
  await api.putGuardrail({
    params: { name: 'small' },
    body: { instanceSizes: ['t*'], maxPerTeam: 20, monthlyBudget: 5000 },
  });
  await api.putRehearsalSettings({ params: { slug: 'flaky' }, body: { target: 'local' } });
  await launch('updated', { inputs: { Password: 'kept-for-later' } }, 'ready');
  const environments = [
    await launch('updated', { inputs: { Label: 'two' } }, 'ready'),
    await launch('failed', { inputs: { Mode: 'fail' } }, 'failed'),
    await launch('composed', { blueprint: 'mcollective-demo' }, 'ready'),
    await launch('booked', { readyBy: 'in 300d', repeat: 'weekdays' }, 'scheduled'),
    await launch('gone', {}, 'ready'),
  ];
  await untilStatus(api, (await api.deleteEnvironment({ params: { ref: 'gone' } })).id, 'deleted');
  await api.putShare({ params: { ref: 'updated', who: 'team:payments' }, body: { level: 'view' } });

  const reads = [
    ...['listTeams', 'listGuardrails', 'listJobs'].map((name) => [name, {}]),
    ['listVersions', { params: { slug: 'flaky' } }],
    ['getRehearsalSettings', { params: { slug: 'flaky' } }],
    ['listAudit', { query: { action: 'environment.launch' } }],
    ['revealSecret', { params: { ref: 'updated' }, body: { name: 'Password' } }],
    ...environments.flatMap(({ id }) =>
      ['getEnvironment', 'listEvents', 'listShares', 'listTemplates'].map((name) => [
        name,
        { params: { ref: id } },
      ]),
    ),
  ];
  const answers = [];
  for (const [endpoint, request] of reads)
    answers.push({ endpoint, request, answer: await api[endpoint](request) });
  await portal.end();

  mkdirSync(folder, { recursive: true });
  const lasting = JSON.stringify(answers, (key, value) => (PASSING.has(key) ? undefined : value));
  writeFileSync(join(folder, 'answers.json'), `${lasting}\n`);
  writeFileSync(join(folder, 'openapi.json'), `${JSON.stringify(openApiDocument())}\n`);
  const files = execFileSync('tar', ['-cf', '-', '-C', portal.dataDir, 'postgres'], {
    maxBuffer: Infinity,
  });
  // Postgres keeps three copies of its catalog, which only a wide window sees.
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 9 };
  writeFileSync(join(folder, 'postgres.tar.br'), brotliCompressSync(files, { params }));
  const backup = runStacklease(['backup', join(folder, 'backup.gz'), '--overwrite'], {
    STACKLEASE_DATA_DIR: portal.dataDir,
    STACKLEASE_SECRET: TEST_SECRET,
  });
  await backup.exited;
  console.log(backup.output());
} finally {
  await portal.stop();
}
