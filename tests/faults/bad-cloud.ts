import { setTimeout as sleep } from 'node:timers/promises';
import { startSimulator } from '@/lib/simulator';
import { awsError, startFaultProxy, type Call } from '../support/fault-proxy';
import { cloudFormationAt } from '../support/rig';
import { queueTemplate } from '../support/templates';
import type { Random } from './random';
import type { Tally } from './tally';

const EXPIRED = awsError(
  'ExpiredToken',
  'The security token included in the request is expired',
  403,
);
const WRITES = /^(CreateStack|DeleteStack|CreateChangeSet|ExecuteChangeSet)$/;

/** The simulator behind a proxy that throttles, delays, drops and plants strangers' stacks. */
export async function startBadCloud(random: Random, tally: Tally) {
  const simulator = await startSimulator({ speed: 100 });
  const proxy = await startFaultProxy(simulator.url);
  const aws = cloudFormationAt(simulator.url);
  /** By the name that each has taken from us. */
  const strangers = new Map<string, string>();
  const named = new Set<string>();
  let expiredUntil = 0;

  async function plant({ params: { StackName } }: Call) {
    const { StackId } = await aws.createStack({
      StackName,
      TemplateBody: queueTemplate({ seconds: 0 }),
    });
    strangers.set(StackName, StackId);
    tally("Strangers' stacks planted");
  }

  async function spoil(call: Call, forward) {
    if (performance.now() < expiredUntil) return EXPIRED;
    if (call.action === 'CreateStack' && !named.has(call.params.StackName)) {
      named.add(call.params.StackName);
      // With no answer, the portal has to find out whose stack that is.
      if (call.params.StackName.startsWith('squatted'))
        return plant(call)
          .then(forward)
          .then(() => 'drop');
    }
    const share = WRITES.test(call.action) ? 0.1 : 0.03;
    const faults = {
      'Calls throttled': () => awsError('Throttling', 'Rate exceeded'),
      'Calls delayed': () => sleep(random.between(200, 2500)).then(forward),
      'Replies dropped': () => forward().then(() => 'drop'),
      'Calls carried out after they were cut off': () => {
        sleep(random.between(100, 3000))
          .then(forward)
          .catch(() => {});
        return 'drop';
      },
    };
    const [name, fault] = Object.entries(faults).find(() => random.chance(share)) ?? [];
    if (!fault) return forward();
    tally(name);
    return fault();
  }

  return {
    aws,
    strangers,
    url: proxy.url,
    /** Gives the function that ends it. */
    misbehave: () => proxy.spoil('.*', spoil),
    expireCredentials: (ms: number) => void (expiredUntil = performance.now() + ms),
    async close() {
      proxy.close();
      await simulator.close();
    },
  };
}
