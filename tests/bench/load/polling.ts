import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { awsCloudFormation } from '../../support/aws-cli';
import { scratchDir } from '../../support/paths';
import { findProgram } from '../../support/programs';
import { cloudFormationAt, type Rig } from '../../support/rig';
import { watchUntilReady } from '../launches';
import { percentile, type Figure } from '../report';
import { onInstallation, range, READS, stackOf } from './installation';

const [LAUNCHES, WATCHED] = [50, 9];

/** As the CDK deploys: events every 2 s, and the status every 5 s, on which it ends. */
async function deployByPolling(url: string, StackName: string, seconds: number): Promise<void> {
  const aws = cloudFormationAt(url);
  await aws.createStack({ StackName, TemplateBody: stackOf(seconds) });
  const events = setInterval(() => void aws.describeStackEvents({ StackName }), 2000);
  while ((await aws.describeStacks({ StackName })).Stacks[0].StackStatus !== 'CREATE_COMPLETE')
    await sleep(5000);
  clearInterval(events);
}

export const measureReads = onInstallation(
  async ({ target, launch, outcomes }): Promise<Figure[]> => {
    const [ours, theirs] = [await target(60), await target(60)];
    const startedAt = performance.now();
    const polled = Promise.all(
      range(LAUNCHES).map((number) =>
        sleep(number * 1000).then(() => deployByPolling(theirs.proxy.url, `polled-${number}`, 60)),
      ),
    );
    for (const number of range(LAUNCHES)) await launch(ours, number);
    const [all] = await Promise.all([outcomes(), polled]);
    const [own, other] = [ours, theirs].map(
      ({ proxy }) =>
        proxy.calls.filter(
          ({ action, at }) => at > startedAt && new RegExp(`^(${READS})$`).test(action),
        ).length,
    );
    return [
      { name: 'Reads by the portal', unit: 'calls', most: other / 5, samples: [own] },
      { name: 'Reads by polling', unit: 'calls', samples: [other] },
      { name: 'Completion known', unit: 'ms', goal: 5000, samples: all.map(({ lag }) => lag) },
    ];
  },
);

async function lagOf({ aws }: Rig, StackName: string, knownAt = Date.now()): Promise<number> {
  return knownAt - Number((await aws.describeStackEvents({ StackName })).StackEvents[0].Timestamp);
}

export const measureLag = onInstallation(async ({ target, launch, webs }): Promise<Figure[]> => {
  if (!findProgram('aws')) {
    console.log('Skipped: the AWS CLI is not on PATH.');
    return [];
  }
  const dir = scratchDir();
  const runs = await Promise.all(
    range(WATCHED).map(async (run) => {
      // Spread over the AWS CLI's 30 s between two looks, and so over every phase of the others' too.
      const seconds = 60 + (30 * (run + 0.5)) / WATCHED;
      await sleep(run * 3000);
      const rig = await target(seconds);
      const file = join(dir, `${run}.json`);
      writeFileSync(file, stackOf(seconds));
      return Promise.all([
        launch(rig, run)
          .then(({ id }) => watchUntilReady(webs[run % 2].api, id))
          .then(({ stackId, knownAt }) => lagOf(rig, stackId, knownAt)),
        deployByPolling(rig.simulatorUrl, 'polled', seconds).then(() => lagOf(rig, 'polled')),
        awsCloudFormation(
          rig.simulatorUrl,
          'deploy',
          '--stack-name',
          'cli',
          '--template-file',
          file,
        ).then(() => lagOf(rig, 'cli')),
      ]);
    }),
  ).finally(() => rmSync(dir, { recursive: true }));
  const [ours, polled, cli] = range(3).map((way) => runs.map((lags) => lags[way]));
  const better = Math.min(percentile(polled, 0.5), percentile(cli, 0.5));
  return [
    { name: 'The portal', unit: 'ms', most: Math.round(better / 3), samples: ours },
    { name: 'Polling', unit: 'ms', samples: polled },
    { name: 'aws cloudformation deploy', unit: 'ms', samples: cli },
  ];
});
