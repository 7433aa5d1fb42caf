import { setTimeout as sleep } from 'node:timers/promises';
import type { Cluster } from '../support/cluster';
import { freePort } from '../support/processes';
import type { Random } from './random';
import type { Tally } from './tally';

/** A process that comes back on its port, as under a supervisor. It must never end by itself. */
export async function supervised(cluster: Cluster, only: 'web' | 'worker') {
  const env = only === 'web' ? { PORT: String(await freePort()) } : {};
  const deaths: string[] = [];
  let run;
  async function start() {
    // It gives up if it starts while Postgres is down.
    let started;
    while (!started) started = await cluster.start(only, env).catch(() => sleep(500));
    run = started;
    void started.exited.then((code) => {
      if (code !== null)
        deaths.push(`A ${only} process ended by itself:\n${started.output().slice(-2000)}`);
    });
  }
  await start();
  return {
    api: run.api,
    deaths,
    kill: () => run.end('SIGKILL').then(start),
    async freeze(ms: number) {
      run.signal('SIGSTOP');
      await sleep(ms);
      run.signal('SIGCONT');
    },
  };
}

interface Pace {
  random: Random;
  tally: Tally;
  everyMs: number;
  rounds: number;
  signal: AbortSignal;
}

/** Goes through every kind of harm in a drawn order. The signal ends any round but the first. */
export async function wreakHavoc(
  { webs, workers, postgres, cloud },
  { random, tally, everyMs, rounds, signal }: Pace,
): Promise<void> {
  // A freeze can outlast a step's claim of 20 s.
  const harms = [
    ['Workers killed', workers, (worker) => worker.kill()],
    ['Workers frozen', workers, (worker) => worker.freeze(random.between(1, 5) * everyMs)],
    ['Web processes killed', webs, (web) => web.kill()],
    ['Web processes frozen', webs, (web) => web.freeze(random.between(0.2, 1) * everyMs)],
    ['Postgres crashed', [postgres], () => postgres.restart()],
    [
      'Credentials expired',
      [cloud],
      () => cloud.expireCredentials(random.between(0.2, 1) * everyMs),
    ],
  ];
  const busy = new Map();
  const isOver = (turn: number) =>
    turn >= rounds * harms.length || (turn >= harms.length && signal.aborted);
  for (let [turn, round] = [0, []]; !isOver(turn); turn++) {
    if (round.length === 0) round = [...harms];
    await sleep(random.between(0.5, 1.5) * everyMs);
    const [[name, victims, harm]] = round.splice(round.indexOf(random.oneOf(round)), 1);
    const victim = random.oneOf(victims);
    if (busy.has(victim) || isOver(turn)) continue;
    tally(name);
    busy.set(
      victim,
      Promise.resolve(harm(victim)).then(() => busy.delete(victim)),
    );
  }
  await Promise.all(busy.values());
}
