import { createCluster } from '../../support/cluster';
import { startOwnPostgres } from '../../support/own-postgres';
import { startRig } from '../../support/rig';
import { queueTemplate } from '../../support/templates';
import { until } from '../../support/until';
import { DEFAULT_BUDGET } from '../launches';
import { timed, type Figure } from '../report';

/** What a user asks for, and the call in the middle of which its worker dies. */
const MOMENTS = [
  ['CreateStack', (rig) => rig.launch()],
  ['CreateChangeSet', (rig) => rig.launch({ Delay: 1 })],
  ['ExecuteChangeSet', (rig) => rig.launch({ Delay: 2 })],
  ['DescribeStackEvents', (rig) => rig.launch({ Delay: 3 })],
  ['DeleteStack', (rig, api) => api.deleteEnvironment({ params: { ref: rig.name } })],
];

export async function measureTakeover(): Promise<Figure[]> {
  const cluster = await createCluster({ database: await startOwnPostgres(), flags: [] });
  const cleanUps = [cluster.stop];
  try {
    const { api } = await cluster.start('web');
    let worker = await cluster.start('worker');
    const rig = await startRig(api, (cleanUp) => cleanUps.push(cleanUp), {
      template: queueTemplate({ seconds: 0 }),
      target: DEFAULT_BUDGET,
    });
    const figures: Figure[] = [];
    for (const [action, ask] of MOMENTS) {
      const killed = rig.proxy.spoilOnce(action, () => worker.end('SIGKILL').then(() => 'drop'));
      const { id } = await ask(rig, api);
      await killed;
      const took = await timed(async () => {
        worker = await cluster.start('worker');
        const { job } = await until(
          () => rig.get(id),
          (environment) => environment.job.finishedAt !== null,
        );
        if (job.status !== 'succeeded') throw new Error(`The ${job.kind} has ${job.status}.`);
      });
      figures.push({
        name: `A kill during ${action}, until the job has succeeded`,
        unit: 'ms',
        goal: 30_000,
        samples: [took],
      });
    }
    return figures;
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
