import type { RunAction } from '@/lib/contracts/actions';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { chooseInstances } from '@/lib/domain/actions/choose';
import { fewOf } from '@/lib/domain/collections';
import { isUp } from '@/lib/domain/lifecycle/status';
import { closestName } from '@/lib/domain/spelling';
import { tasksOnHosts } from '@/lib/domain/update/work';
import { invalidField, Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { unreadable } from '../choices/unreadable';
import { isAdmin, type Context } from '../context';
import { manageableIdOf } from '../environments/access';
import { setUpSteps } from '../environments/launch-job';
import { changeEnvironment } from '../environments/locked';
import { latestJobOf, refuseIfBusy } from '../environments/present';
import { planStep, remainingStacks, startJob } from '../environments/start-job';
import { storeTaskRuns } from '../steps/task-runs';
import { offerOf, type Offer } from './offer';

type Action = Offer['actions'][number];

/** The instances are chosen among those of the environment's stacks, so no other can be touched. */
export async function runAction(
  context: Context,
  ref: string,
  request: RunAction,
): Promise<EnvironmentDetail> {
  const { db, actor } = context;
  const environmentId = await manageableIdOf(db, context, ref);
  const offer = await offerOf(context, environmentId);
  const action = chosenAction(offer, request.action);
  const securityGroup = chosenGroup(context, action, request.securityGroup);
  const chosen = await chosenInstances(context, offer, action, request);
  const { name, warning, task } = action;
  const paths = chosen.map(({ instance }) => instance);

  return changeEnvironment(context, environmentId, async (tx, environment) => {
    const { status, version, appliedRevisionId } = environment;
    refuseIfBusy(environment.name, await latestJobOf(tx, environmentId));
    if (status === 'asleep')
      throw new Refusal(
        'conflict',
        `The environment ${environment.name} is asleep, so wake it first.`,
      );
    if (!isUp({ status, launched: appliedRevisionId === offer.revisionId }))
      throw new Refusal('conflict', `The environment ${environment.name} is not up.`);
    const stacks = (await remainingStacks(tx, environmentId)).filter(
      ({ revisionId }) => revisionId === offer.revisionId,
    );
    const tasks = tasksOnHosts(task ? [task] : [], (host) => paths.includes(host));
    const results = chosen.map(({ instance, instanceId }) => ({
      instance,
      instanceId,
      outcome: null,
      note: null,
    }));
    const jobId = await startJob(tx, actor, {
      environmentId,
      versionId: version.id,
      statusBefore: status,
      resourceCount: chosen.length,
      kind: 'action',
      action: { name, securityGroup, warning, results },
      steps: task
        ? setUpSteps(tasks, stacks, [])
        : stacks.slice(0, 1).map(({ id }) => planStep('act_on_instances', id)),
    });
    await storeTaskRuns(tx, jobId, tasks, []);
    await recordAudit(tx, actor, 'environment.action', environment, {
      jobId,
      action: name,
      instances: paths,
      ...(securityGroup && { securityGroup }),
    });
  });
}

function chosenAction({ actions }: Offer, name: string): Action {
  const action = actions.find((each) => each.name === name);
  if (action) return action;
  if (actions.length === 0)
    throw new Refusal('conflict', 'The environment has no instances to act on.');
  const names = actions.map((each) => each.name);
  const meant = closestName(name, names);
  const advice = meant ? `Did you mean ${meant}?` : `There are ${names.join(', ')}.`;
  throw invalidField(
    'action',
    'unknown_action',
    `There is no action called ${name}. ${advice}`,
    meant,
  );
}

function chosenGroup(
  context: Context,
  { name, securityGroups }: Action,
  typed: string | undefined,
): string | null {
  const refuse = (message: string) => invalidField('securityGroup', 'invalid_field', message);
  if (!securityGroups) {
    if (typed) throw refuse(`The action ${name} takes no security group.`);
    return null;
  }
  const exact = securityGroups.filter((group) => group.id === typed || group.name === typed);
  const fitting =
    exact.length > 0 ? exact : securityGroups.filter((group) => group.name.endsWith(`.${typed}`));
  const ids = [...new Set(fitting.map(({ id }) => id))];
  if (ids.length > 1)
    throw refuse(`${typed} could be ${fewOf(ids, 'disjunction')}, so give the id.`);
  if (ids[0]) return ids[0];
  if (typed && /^sg-[0-9a-f]+$/.test(typed) && isAdmin(context)) return typed;
  const offered = securityGroups.map((group) => group.name);
  const advice = offered.length > 0 ? `Choose ${fewOf(offered, 'disjunction')}.` : 'It has none.';
  throw refuse(
    typed
      ? `${typed} is not one of the environment's security groups. ${advice} Only an admin can give the id of another.`
      : `Say which of the environment's security groups. ${advice}`,
  );
}

async function chosenInstances(
  { aws }: Context,
  offer: Offer,
  action: Action,
  selection: RunAction,
) {
  const hasTags = Object.keys(selection.tags ?? {}).length > 0;
  if (action.builtIn && !selection.instances && !hasTags)
    throw invalidField(
      'instances',
      'required',
      `Say which instances, by logical id or by tag. There ${action.instances.length === 1 ? 'is' : 'are'} ${fewOf(action.instances, 'conjunction')}.`,
    );
  const candidates = offer.instances.filter(({ instance }) => action.instances.includes(instance));
  const inspected = hasTags
    ? await aws
        .cloudOf(offer.target)
        .withInstances((calls) => calls.inspect(candidates.map(({ instanceId }) => instanceId)))
        .catch(unreadable('ec2:DescribeInstances'))
    : [];
  const tagsOf = (instanceId: string) => inspected.find(({ id }) => id === instanceId)?.tags ?? {};
  const choice = chooseInstances(
    candidates.map((each) => ({ ...each, tags: tagsOf(each.instanceId) })),
    selection,
  );
  if (choice.field)
    throw invalidField(choice.field, 'unknown_instance', choice.message, choice.suggestion);
  return choice.chosen;
}
