import { setTimeout as sleep } from 'node:timers/promises';
import { startPortal } from '../support/portal';
import { startRig } from '../support/rig';
import { until } from '../support/until';
import { DEFAULT_BUDGET, watchUntilReady } from './launches';
import { timed, type Figure } from './report';

const WARM = 40;
const COLD = 5;

/** The starter `web-server`, at the simulator's usual speed. Each launch comes while the pool refills. */
export async function measurePools(): Promise<Figure[]> {
  const portal = await startPortal();
  const cleanUps = [portal.stop];
  const [warm, cold] = [[], []];
  try {
    const { api } = portal;
    const rig = await startRig(api, (cleanUp) => cleanUps.push(cleanUp), {
      target: DEFAULT_BUDGET,
      speed: 10,
    });
    const body = { blueprint: 'web-server', target: rig.name };
    const launch = (ref) => api.putEnvironment({ params: { ref }, body });
    for (let run = 0; run < COLD; run++)
      cold.push(await timed(async () => watchUntilReady(api, (await launch(`cold-${run}`)).id)));

    const params = { name: 'warm' };
    await api.putPool({ params, body: { ...body, size: 20 } });
    await until(
      () => api.getPool({ params }),
      ({ ready }) => ready === 20,
      1000,
    );
    for (let run = 0; run < WARM; run++) {
      await until(
        () => api.getPool({ params }),
        ({ ready }) => ready > 0,
        1000,
      );
      warm.push(
        await timed(async () => {
          if ((await launch(`warm-${run}`)).status !== 'ready')
            throw new Error('A launch started cold.');
        }),
      );
      await sleep(1000);
    }
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
  return [
    { name: 'Launch request to ready, from a pool', unit: 'ms', goal: 500, samples: warm },
    { name: 'Launch request to ready, cold', unit: 'ms', samples: cold },
  ];
}
