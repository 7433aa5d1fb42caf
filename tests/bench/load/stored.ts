import { execFileSync } from 'node:child_process';
import { launchChromium } from '../../browser/chromium';
import { findProgram } from '../../support/programs';
import { copies } from '../lists';
import { timed, type Figure } from '../report';
import { onInstallation, range, type Installation } from './installation';

const EVENTS_EACH = 100;
const [WARM_UP, RUNS, PAGE_LOADS] = [30, 100, 10];

/** Copies of one launched environment, numbered `from` to `to`, with their resources and events. */
function copiesOf(id: string, from: number, to: number): string[] {
  const numbers = { from, to };
  const own = `"environmentId" = '${id}'`;
  const aged = `'createdAt', now() - n * interval '1 minute'`;
  const links = `'environmentId', 'env_' || lpad(n::text, 20, '0')`;
  return [
    copies(
      'Environment',
      `id = '${id}'`,
      `'id', 'env_' || lpad(n::text, 20, '0'), 'name', 'stored-' || n || '-copy', 'lastEventId', ${EVENTS_EACH}, ${aged}`,
      numbers,
    ),
    copies('Job', own, `'id', 'job_' || n, ${links}, ${aged}`, numbers),
    copies(
      'Stack',
      own,
      `'id', 'stk_' || n, ${links}, 'name', 'stored-' || n, 'arn', one.arn || n`,
      numbers,
    ),
    copies(
      'Resource',
      `"stackId" = (SELECT id FROM "Stack" WHERE ${own})`,
      `'stackId', 'stk_' || n, 'jobId', 'job_' || n`,
      numbers,
    ),
    `INSERT INTO "Event" ("environmentId", id, "jobId", "stackId", "awsEventId", at, "stackLevel", "logicalId", "physicalId", "resourceType", status)
     SELECT 'env_' || lpad(n::text, 20, '0'), k, 'job_' || n, 'stk_' || n, "awsEventId" || k, at, "stackLevel", "logicalId", "physicalId", "resourceType", status
     FROM generate_series(${from}, ${to}) n, generate_series(1, ${EVENTS_EACH}) k
     JOIN "Event" ON ${own} AND id = (SELECT ceil(k * max(id) / ${EVENTS_EACH}.0) FROM "Event" WHERE ${own})`,
    // A comparison would find that the copies have no stacks at AWS.
    `UPDATE "Sweep" SET "dueAt" = now() + interval '1 day'`,
    'VACUUM ANALYZE',
  ];
}

const idOf = (number: number) => `env_${String(number).padStart(20, '0')}`;

async function reads({ webs: [{ api, pid }] }: Installation, stored: number): Promise<Figure[]> {
  const one = (run: number) => ({ params: { ref: idOf(1 + ((run * 7919) % stored)) } });
  const requests = {
    'A list of 100 environments': () => api.listEnvironments(),
    'A search that finds one': () => api.listEnvironments({ query: { search: 'red-888-' } }),
    'A search that finds a page': () => api.listEnvironments({ query: { search: '8-copy' } }),
    'A list of 100 jobs': () => api.listJobs(),
    'An environment': (run) => api.getEnvironment(one(run)),
    'Its events': (run) => api.listEvents(one(run)),
    'Its timeline': (run) => api.getTimeline(one(run)),
  };
  const figures: Figure[] = [];
  for (const [name, request] of Object.entries(requests)) {
    const samples = [];
    for (const run of range(WARM_UP + RUNS)) samples.push(await timed(() => request(run)));
    figures.push({
      name: `${name}, of ${stored}`,
      unit: 'ms',
      goal: 100,
      samples: samples.slice(WARM_UP),
    });
  }
  const resident = Number(execFileSync('ps', ['-o', 'rss=', '-p', `${pid}`])) / 1024;
  return [...figures, { name: `The web process, with ${stored}`, unit: 'MB', samples: [resident] }];
}

async function paints({ webs: [{ api, url }] }: Installation): Promise<Figure[]> {
  const chromium = findProgram('chromium');
  if (!chromium) {
    console.log('Pages skipped: Chromium is not on PATH.');
    return [];
  }
  const browser = await launchChromium(chromium);
  try {
    const page = await browser.newPage({ baseURL: url });
    await page.request.get((await api.createOwnSignInLink()).url);
    const pages = {
      'the list': () => '/environments',
      'an environment': (run) => `/environments/${idOf(run + 1)}`,
    };
    const figures: Figure[] = [];
    for (const [name, pathOf] of Object.entries(pages)) {
      const samples = [];
      for (const run of range(1 + PAGE_LOADS)) {
        await page.goto(pathOf(run));
        await page
          .getByText(/stored-\d+/)
          .first()
          .waitFor();
        await page.waitForTimeout(1000);
        samples.push(
          await page.evaluate(
            () =>
              new Promise((resolve) =>
                new PerformanceObserver((list) =>
                  resolve(list.getEntries().at(-1).startTime),
                ).observe({ type: 'largest-contentful-paint', buffered: true }),
              ),
          ),
        );
      }
      figures.push({
        name: `Largest paint of ${name}`,
        unit: 'ms',
        goal: 1000,
        samples: samples.slice(1),
      });
    }
    return figures;
  } finally {
    await browser.close();
  }
}

export const measureStored = onInstallation(async (installation): Promise<Figure[]> => {
  const { target, launch, outcomes, sql } = installation;
  const { id } = await launch(await target(0), 0);
  await outcomes();
  for (const statement of copiesOf(id, 1, 1000)) await sql(statement);
  const few = await reads(installation, 1000);
  for (const statement of copiesOf(id, 1001, 10_000)) await sql(statement);
  return [...few, ...(await reads(installation, 10_000)), ...(await paints(installation))];
});
