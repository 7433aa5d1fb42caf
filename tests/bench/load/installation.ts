import { setTimeout as sleep } from 'node:timers/promises';
import { createCluster } from '../../support/cluster';
import { startOwnPostgres } from '../../support/own-postgres';
import { startRig } from '../../support/rig';
import { DEFAULT_BUDGET } from '../launches';

export type Installation = Awaited<ReturnType<typeof startInstallation>>;

export const READS = 'Describe.*|List.*|Get.*';
const [LAYERS, WIDTH] = [4, 5];

/** Twenty queues, in four layers that share the time. */
export function stackOf(seconds: number): string {
  const queues = Array.from({ length: LAYERS * WIDTH }, (_, index) => [
    `Queue${index}`,
    {
      Type: 'AWS::SQS::Queue',
      ...(index >= WIDTH && { DependsOn: `Queue${index - WIDTH}` }),
      Metadata: { Simulator: { Seconds: seconds / LAYERS } },
    },
  ]);
  return JSON.stringify({
    Resources: Object.fromEntries(queues),
    Outputs: { Url: { Value: { Ref: 'Queue0' } } },
  });
}

async function startInstallation(cleanUps: (() => Promise<unknown>)[]) {
  const cluster = await createCluster({
    database: await startOwnPostgres('-c fsync=on -c track_commit_timestamp=on'),
    env: { STACKLEASE_API_RATE: '0' },
    flags: [],
  });
  cleanUps.push(cluster.stop);
  const processes = await Promise.all(
    ['web', 'web', 'worker', 'worker'].map((only) => cluster.start(only)),
  );
  const webs = processes.slice(0, 2);
  const { sql } = cluster;
  return {
    sql,
    webs,
    /** A target with the default budget and a simulator of its own. */
    target: (seconds: number) =>
      startRig(webs[0].api, (cleanUp) => cleanUps.push(cleanUp), {
        template: stackOf(seconds),
        target: DEFAULT_BUDGET,
      }),
    /** The two web processes take turns. */
    launch: ({ name }, number: number) =>
      webs[number % 2].api.putEnvironment({
        params: { ref: `${name}-${number}` },
        body: { blueprint: name, target: name },
      }),
    /** Once no job is left: each launch's status, its stack's first and last moment, and how much later its job ended. */
    async outcomes() {
      while ((await sql('SELECT FROM "Job" WHERE "finishedAt" IS NULL LIMIT 1')).length > 0)
        await sleep(2000);
      return sql(`
        SELECT job.status, count(*)::int AS events, min(event.at) AS "from", max(event.at) AS "to",
          (extract(epoch FROM job."finishedAt" - max(event.at)) * 1000)::float8 AS lag
        FROM "Job" job LEFT JOIN "Event" event ON event."jobId" = job.id AND event."awsEventId" IS NOT NULL
        GROUP BY job.id`);
    },
  };
}

/** Two web and two worker processes on a Postgres server of their own. */
export function onInstallation<Result>(measure: (installation: Installation) => Promise<Result>) {
  return async () => {
    const cleanUps = [];
    try {
      return await measure(await startInstallation(cleanUps));
    } finally {
      for (const cleanUp of cleanUps) await cleanUp();
    }
  };
}

export const range = (length: number) => Array.from({ length }, (_, index) => index);
