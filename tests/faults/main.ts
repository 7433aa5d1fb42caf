import '../support/offline';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from '../support/paths';
import { runFaults } from './run';
import { buildWithout, WEAKENINGS } from './weakened';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    requests: { type: 'string', default: '500' },
    without: { type: 'string', multiple: true, default: [] },
  },
});
const seeds = positionals.length > 0 ? positionals.map(Number) : [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const requests = Number(values.requests);
if (
  ![...seeds, requests].every(Number.isInteger) ||
  values.without.some((name) => !(name in WEAKENINGS))
) {
  console.error(
    `Usage: npm run faults -- [SEED]... [--requests N] [--without ${Object.keys(WEAKENINGS).join('|')}]...`,
  );
  process.exit(2);
}

const weakened = values.without.length > 0 ? await buildWithout(values.without) : undefined;
try {
  for (const seed of seeds) {
    const startedAt = performance.now();
    const { faults, counts, log } = await runFaults({
      seed,
      requests,
      users: 80,
      everyMs: 5000,
      cli: weakened?.cli,
    });
    const seconds = Math.round((performance.now() - startedAt) / 1000);
    console.log(`Seed ${seed} ${faults.length > 0 ? 'FAILED' : 'passed'} in ${seconds} s.`, counts);
    if (faults.length === 0) continue;
    const path = join(ROOT, '.cache', `faults-${seed}.log`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, log);
    console.log([...faults, `What the processes printed is in ${path}.`].join('\n'));
    process.exitCode = 1;
  }
} finally {
  await weakened?.remove();
}
