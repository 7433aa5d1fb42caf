import { setTimeout as sleep } from 'node:timers/promises';
import type { Api } from '@/lib/client/api';
import { followEnvironment } from '@/lib/client/streams';
import { isActiveJob } from '@/lib/domain/lifecycle/status';
import type { Random } from './random';
import type { Tally } from './tally';

export const TEMPLATE = `
Parameters:
  Delay: { Type: Number, Default: 0 }
  Fail: { Type: String, Default: none }
Resources:
  Queue:
    Type: AWS::SQS::Queue
    Properties: { DelaySeconds: !Ref Delay }
    Metadata: { Simulator: { Seconds: 1, Fail: !Ref Fail } }
  Topic: { Type: AWS::SNS::Topic, DependsOn: Queue, Metadata: { Simulator: { Seconds: 0.5 } } }
Outputs:
  Delay: { Value: !Ref Delay }`;

const STUCK_AFTER_MS = 240_000;

/** What one user has asked of one environment, and been shown. */
export interface Story {
  name: string;
  id?: string;
  /** The status that it must end in, and the input that it must then have. */
  ends: 'ready' | 'failed' | 'deleted';
  delay: number;
  streamed: number[];
  complaints: string[];
}

/** Every request is safe to repeat, so it is repeated until a web process answers. */
export async function persistently<T>(apis: Api[], request: (api: Api) => Promise<T>): Promise<T> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await request(apis[attempt % apis.length]);
    } catch (error) {
      const status = error.problem?.status;
      if ((status !== 0 && !(status >= 500)) || attempt === 600) throw error;
      await sleep(200);
    }
  }
}

/** Launches an environment, and perhaps updates it and tears it down. `mayAsk` counts each request. */
export async function live(
  story: Story,
  {
    apis,
    random,
    tally,
    mayAsk,
    signal,
  }: { apis: Api[]; random: Random; tally: Tally; mayAsk(): boolean; signal: AbortSignal },
): Promise<void> {
  const ask = <T>(request: (api: Api) => Promise<T>) =>
    persistently(random.chance(0.5) ? apis : apis.toReversed(), request);
  const put = (inputs) =>
    ask((api) =>
      api.putEnvironment({
        params: { ref: story.id ?? story.name },
        body: { blueprint: 'faulty', target: 'cloud', inputs },
      }),
    );
  let latest;
  async function ends(job, wanted: string) {
    const deadline = performance.now() + STUCK_AFTER_MS;
    while (!latest || latest.job.number < job.number || isActiveJob(latest.job)) {
      if (performance.now() > deadline)
        throw new Error(`its ${job.kind} is stuck, as far as its stream tells`);
      await sleep(100);
    }
    if (latest.job.status !== wanted)
      throw new Error(`its ${job.kind} has ${latest.job.status}: ${latest.job.cause?.reason}`);
  }

  const isMeantToFail = random.chance(0.1);
  story.ends = isMeantToFail || story.name.startsWith('squatted') ? 'failed' : 'ready';
  // A launch that has failed is launched again by the same request, so one that got no answer is looked for first.
  const launched = await ask(async (api) => {
    const earlier = await api.getEnvironment({ params: { ref: story.name } }).catch((error) => {
      if (error.problem?.status !== 404) throw error;
    });
    const inputs = isMeantToFail ? { Fail: 'create' } : {};
    return (
      earlier ??
      api.putEnvironment({
        params: { ref: story.name },
        body: { blueprint: 'faulty', target: 'cloud', inputs },
      })
    );
  });
  tally('Launches');
  story.id = launched.id;
  followEnvironment(random.oneOf(apis), {
    id: launched.id,
    signal,
    onEvent: ({ id }) => story.streamed.push(id),
    onEnvironment: (environment) => (latest = environment),
  }).catch((error) => story.complaints.push(`its stream was refused: ${error.message}`));

  const isImpatient = random.chance(0.15);
  if (isImpatient) await sleep(random.between(0, 2000));
  else await ends(launched.job, story.ends === 'ready' ? 'succeeded' : 'failed');
  while (!isImpatient && story.ends === 'ready' && random.chance(0.5) && mayAsk()) {
    tally('Updates');
    await ends((await put({ Delay: ++story.delay })).job, 'succeeded');
  }
  if (random.chance(0.8) && mayAsk()) {
    tally('Teardowns');
    story.ends = 'deleted';
    await ends(
      (await ask((api) => api.deleteEnvironment({ params: { ref: launched.id } }))).job,
      'succeeded',
    );
  }
}
