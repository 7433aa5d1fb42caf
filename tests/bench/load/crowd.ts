import { setTimeout as sleep } from 'node:timers/promises';
import { paginateListStacks } from '@aws-sdk/client-cloudformation';
import { capAt } from '../../support/fault-proxy';
import { timed, type Figure } from '../report';
import { onInstallation, range, READS } from './installation';

const [TARGETS, EACH] = [10, 100];
/** Three for each of 20 resources, and the stack's first and last. */
const EVENTS = 62;

export const measureCrowd = onInstallation(
  async ({ target, launch, outcomes }): Promise<Figure[]> => {
    const rigs = [];
    while (rigs.length < TARGETS) rigs.push(await target(180));
    const answers = [];
    await Promise.all(
      rigs.map(async (rig) => {
        for (const number of range(EACH)) {
          const second = sleep(1000);
          answers.push(await timed(() => launch(rig, number)));
          await second;
        }
      }),
    );
    const all = await outcomes();
    let stacks = 0;
    for (const { aws } of rigs)
      for await (const page of paginateListStacks({ client: aws }, {}))
        stacks += page.StackSummaries.length;
    const inFlightAt = ({ from: moment }) =>
      all.filter(({ from, to }) => from <= moment && moment < to).length;
    const correct = all.filter(({ status, events }) => status === 'succeeded' && events === EVENTS);
    return [
      {
        name: 'In progress at AWS at once',
        unit: 'stacks',
        least: 1000,
        samples: [Math.max(...all.map(inFlightAt))],
      },
      { name: 'Ready, with every event', unit: 'stacks', least: 1000, samples: [correct.length] },
      { name: 'Made at AWS', unit: 'stacks', most: 1000, samples: [stacks] },
      { name: 'A launch request is answered', unit: 'ms', samples: answers },
      { name: 'Completion known', unit: 'ms', samples: all.map(({ lag }) => lag) },
    ];
  },
);

export const measureThrottled = onInstallation(
  async ({ target, launch, outcomes }): Promise<Figure[]> => {
    const rig = await target(60);
    const reads = capAt(rig.proxy, READS, 5);
    for (const number of range(200)) await launch(rig, number);
    const all = await outcomes();
    return [
      {
        name: 'Ready',
        unit: 'stacks',
        least: 200,
        samples: [all.filter(({ status }) => status === 'succeeded').length],
      },
      {
        name: 'Calls throttled',
        unit: '%',
        most: 2,
        samples: [(100 * reads.throttled) / rig.proxy.calls.length],
      },
      { name: 'Completion known', unit: 'ms', goal: 10_000, samples: all.map(({ lag }) => lag) },
    ];
  },
);
