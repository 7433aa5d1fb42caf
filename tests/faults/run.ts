import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { createCluster } from '../support/cluster';
import { SHORT_LIFE_FLAGS } from '../support/node-flags';
import { startBadCloud } from './bad-cloud';
import { supervised, wreakHavoc } from './havoc';
import { startOwnPostgres } from '../support/own-postgres';
import { seeded } from './random';
import { createTally } from './tally';
import { live, TEMPLATE, type Story } from './users';
import { faultsIn } from './verdict';

interface FaultRun {
  seed: number;
  /** Launches, updates and teardowns in all. */
  requests: number;
  users: number;
  /** About how long passes between two harms. */
  everyMs: number;
  /** Of every kind of harm. Without it, they go on for as long as the requests do. */
  rounds?: number;
  /** Another build of the command. */
  cli?: string;
}

/** The proxy throttles at any rate, so the portal slows to a 32nd of this, and that must serve every user. */
const BUDGET = { readsPerSecond: 400, writesPerSecond: 200 };
const SQUATTED_EVERY = 12;
const SETTLES_WITHIN_MS = 90_000;

/** Works two web and two worker processes while all that can fail does. Gives what is wrong at the end. */
export async function runFaults({
  seed,
  requests,
  users,
  everyMs,
  rounds = Infinity,
  cli,
}: FaultRun) {
  const [random, tally] = [seeded(seed), createTally()];
  const postgres = await startOwnPostgres();
  const cloud = await startBadCloud(random.fork(), tally);
  const cluster = await createCluster({
    database: postgres,
    cli,
    flags: SHORT_LIFE_FLAGS,
    env: { STACKLEASE_API_RATE: '0' },
  });
  const [harming, watching] = [new AbortController(), new AbortController()];
  setMaxListeners(Infinity, watching.signal);
  try {
    const processes = await Promise.all(
      ['web', 'web', 'worker', 'worker'].map((only) => supervised(cluster, only)),
    );
    const [webs, workers] = [processes.slice(0, 2), processes.slice(2)];
    const apis = webs.map(({ api }) => api);
    const [api] = apis;
    await api.putTarget({
      params: { name: 'cloud' },
      body: { region: 'us-east-1', endpoint: cloud.url, ...BUDGET },
    });
    await api.putBlueprint({
      params: { slug: 'faulty' },
      body: { files: { 'template.yaml': TEMPLATE } },
    });

    const behave = cloud.misbehave();
    const havoc = wreakHavoc(
      { webs, workers, postgres, cloud },
      { random: random.fork(), tally, everyMs, rounds, signal: harming.signal },
    );
    const stories: Story[] = [];
    let left = requests;
    const mayAsk = () => left-- > 0;
    async function user() {
      while (mayAsk()) {
        const number = stories.length + 1;
        const name = `${number % SQUATTED_EVERY === 2 ? 'squatted' : 'env'}-${number}`;
        const story = { name, ends: 'ready', delay: 0, streamed: [], complaints: [] };
        stories.push(story);
        await live(story, {
          apis,
          random: random.fork(),
          tally,
          mayAsk,
          signal: watching.signal,
        }).catch((error) => story.complaints.push(error.message));
      }
    }
    await Promise.all(Array.from({ length: users }, user));
    harming.abort();
    await havoc;
    behave();

    // What was still under way gets its time to end, and streams theirs to catch up.
    for (const deadline = performance.now() + SETTLES_WITHIN_MS; ; await sleep(2000)) {
      const deaths = processes.flatMap((each) => each.deaths);
      const faults = await faultsIn(stories, { api, sql: cluster.sql, ...cloud }).catch((error) => {
        // The web process that is asked may be among the dead, whose last words matter more.
        throw new Error([error.message, ...deaths].join('\n'), { cause: error });
      });
      if (faults.length > 0 && performance.now() < deadline) continue;
      return { faults: [...deaths, ...faults], counts: tally.counts, log: cluster.output() };
    }
  } finally {
    harming.abort();
    watching.abort();
    await cluster.stop();
    await cloud.close();
  }
}
