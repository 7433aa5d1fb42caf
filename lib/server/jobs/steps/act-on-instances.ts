import type { ActionRecord, ActionResult, BuiltInAction } from '@/lib/domain/actions/record';
import { INSTANCE_TYPE } from '@/lib/domain/hosts/task';
import { stackCause } from '@/lib/domain/lifecycle/cause';
import { splitPath } from '@/lib/domain/lifecycle/nested';
import { withMove } from '@/lib/domain/sleep/addresses';
import { Prisma } from '@/lib/generated/prisma/client';
import { isAwsFailure, isRefused } from '@/lib/server/aws/failure';
import type { InspectedInstance } from '@/lib/server/aws/types';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import { later } from '@/lib/server/db/clock';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { instancesOf } from '@/lib/server/services/updates/plan';
import { claimStep, whileClaimed } from './claim';
import { SETTERS } from './instance-setters';
import { afterPause, type Outcome, type StepKind, type StepRun } from './step';

/** `asked` are the instances for which a call has been, or may have been, made. */
type State = { asked?: string[]; looks?: number };

const LOOK_EVERY_MS = 5000;
const SHORTEST_PAUSE_MS = 250;
/** About a quarter of an hour. */
const MAX_LOOKS = 180;

/** Runs a built-in action. One instance that AWS refuses holds up no other. */
export const actOnInstances: StepKind = {
  judge: async () => undefined,
  act: (run) => whileClaimed(run, () => advance(run)),
};

type Ending = Pick<ActionResult, 'outcome' | 'note'>;
const failed = (note: string): Ending => ({ outcome: 'failed', note });

async function advance(run: StepRun): Promise<Outcome> {
  const { runtime, cloud, stack, step, now, mask } = run;
  const record = jsonColumn(step.job, 'action') as ActionRecord;
  const state = { asked: [], looks: 0, ...(step.state as State) };
  const open = record.results.filter(({ outcome }) => !outcome);
  const own = await instancesOf(runtime.db, stack.environmentId);
  const refusal = (error: unknown) =>
    isRefused(error)
      ? failed(mask(`${error.details.awsCode}: ${error.message}`))
      : Promise.reject(error);
  const found = await cloud
    .withInstances((calls) => calls.inspect(open.map(({ instanceId }) => instanceId)))
    .catch(refusal);

  for (const result of open) {
    const instance = Array.isArray(found)
      ? found.find(({ id }) => id === result.instanceId)
      : found;
    const stackArn = own.find(({ instanceId }) => instanceId === result.instanceId)?.stackArn;
    const ending =
      instance && 'outcome' in instance
        ? instance
        : (objectionTo(record, instance, stackArn) ??
          (await advanceOne(run, record, state, instance as InspectedInstance).catch(refusal)));
    if (!ending) continue;
    Object.assign(result, ending);
    await claimStep(run, async (tx) => {
      const progressDone = record.results.filter(({ outcome }) => outcome).length;
      await tx.job.updateMany({
        where: { id: step.jobId },
        data: { action: record, progressDone },
      });
      await announceChange(tx, stack.environmentId);
    });
  }

  if (record.results.some(({ outcome }) => !outcome)) {
    const at = afterPause(run, LOOK_EVERY_MS, later(now, SHORTEST_PAUSE_MS));
    return {
      type: 'again',
      at,
      changes: { failures: 0, state: { ...state, looks: state.looks + 1 } },
    };
  }
  const failure = record.results.find(({ outcome }) => outcome === 'failed');
  if (!failure) return { type: 'succeeded' };
  return {
    type: 'failed',
    cause: {
      ...stackCause(stack.name, failure.note ?? ''),
      ...splitPath(failure.instance),
      hint: 'Mend that, and run the action again.',
      resourceType: INSTANCE_TYPE,
    },
  };
}

function objectionTo(
  { name, securityGroup }: ActionRecord,
  instance: InspectedInstance | undefined,
  stackArn: string | null | undefined,
): Ending | undefined {
  if (!instance || instance.state === 'terminated' || instance.state === 'shutting-down')
    return failed('It has been terminated.');
  if ((instance.tags['aws:cloudformation:stack-id'] ?? stackArn) !== stackArn)
    return failed('It belongs to another stack now.');
  if (name === 'remove-security-group' && instance.groups.join() === securityGroup)
    return failed('That is its only security group, and it must have one. Add another first.');
  return undefined;
}

/** Gives an ending once there is one. */
async function advanceOne(
  run: StepRun,
  record: ActionRecord,
  state: Required<State>,
  instance: InspectedInstance,
): Promise<Ending | undefined> {
  const name = record.name as BuiltInAction;
  if (name === 'reboot') return reboot(run, state, instance);
  const { isSo, make } = SETTERS[name];
  const group = record.securityGroup ?? '';
  const wasAsked = state.asked.includes(instance.id);
  if (await run.cloud.withInstances(async (calls) => isSo(instance, calls, group))) {
    if (name === 'start') await claimStep(run, (tx) => followAddresses(tx, run, instance));
    return { outcome: wasAsked ? 'changed' : 'unchanged', note: null };
  }
  if (state.looks >= MAX_LOOKS)
    return failed(`It is still ${instance.state}, and not as it was asked to be.`);
  if (instance.state === 'pending' || instance.state === 'stopping') return undefined;
  const facts = factsAfter(name, instance);
  if (!(await noteAsked(run, state, [...state.asked, instance.id], facts))) return undefined;
  await run.cloud.withInstances((calls) => make(instance, calls, group));
  return name === 'stop' || name === 'start' ? undefined : { outcome: 'changed', note: null };
}

/** What the portal must remember of an instance once it has asked for this. */
function factsAfter(name: BuiltInAction, { id, addresses }: InspectedInstance) {
  if (name === 'stop') return { id, addresses };
  if (name === 'protect' || name === 'unprotect') return { id, isShielded: name === 'protect' };
  return undefined;
}

/** The only one that is not safe to repeat. */
async function reboot(
  run: StepRun,
  state: Required<State>,
  { id, state: power }: InspectedInstance,
): Promise<Ending | undefined> {
  const { asked } = state;
  if (asked.includes(id))
    return failed('AWS gave no answer, so it may or may not have been rebooted.');
  if (power !== 'running')
    return failed(`It is ${power}, and only a running instance can be rebooted.`);
  if (!(await noteAsked(run, state, [...asked, id]))) return undefined;
  try {
    await run.cloud.withInstances((calls) => calls.reboot(id));
  } catch (error) {
    if (isAwsFailure(error) && error.kind !== 'unreachable') await noteAsked(run, state, asked);
    throw error;
  }
  return { outcome: 'changed', note: null };
}

/** Says whether the step is still ours. */
function noteAsked(
  run: StepRun,
  state: State,
  asked: string[],
  facts?: Omit<Prisma.InstanceCreateManyInput, 'environmentId'>,
): Promise<boolean> {
  const { environmentId } = run.stack;
  state.asked = [...new Set(asked)];
  return claimStep(run, async (tx) => {
    await tx.step.updateMany({ where: { id: run.step.id }, data: { state } });
    if (facts)
      await tx.instance.upsert({
        where: { environmentId_id: { environmentId, id: facts.id } },
        create: { ...facts, environmentId },
        update: facts,
      });
  });
}

/** So that the outputs show its new address. */
async function followAddresses(
  tx: Tx,
  { stack: { environmentId } }: StepRun,
  { id, addresses }: InspectedInstance,
): Promise<void> {
  const known = await tx.instance.findFirst({
    where: { environmentId, id },
    include: { environment: true },
  });
  const before = known && jsonColumn(known, 'addresses');
  if (!before) return;
  const moves = withMove(jsonColumn(known.environment, 'moves'), before, addresses);
  await tx.environment.updateMany({ where: { id: environmentId }, data: { moves } });
  await tx.instance.updateMany({
    where: { environmentId, id },
    data: { addresses: Prisma.DbNull },
  });
}
