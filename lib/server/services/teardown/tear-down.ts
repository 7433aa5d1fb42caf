import type { EnvironmentDetail } from '@/lib/contracts/environments';
import type { TeardownOptions } from '@/lib/contracts/teardown';
import { fewOf } from '@/lib/domain/collections';
import { pathOf, withinOf } from '@/lib/domain/lifecycle/nested';
import {
  ACTIVE_JOB_STATUSES,
  canTearDown,
  isWaiting,
  type Trigger,
} from '@/lib/domain/lifecycle/status';
import { invalidField, Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { withdrawApprovals } from '../approvals/close';
import type { Context } from '../context';
import { changeEnvironment, type Locked } from '../environments/locked';
import { startJob } from '../environments/start-job';
import { dropWaiting } from '../environments/waiting';
import { realmOf } from '../forecasts/history';
import { planDeletion } from '../forecasts/plan';
import { closePreviews } from '../updates/close';
import { teardownSteps } from './steps';

/** Asking again changes nothing. */
export function tearDownEnvironment(
  context: Context,
  ref: string,
  options: TeardownOptions = {},
): Promise<EnvironmentDetail> {
  return changeEnvironment(context, ref, async (tx, environment) => {
    if (!canTearDown(environment.status)) return;
    refuseIfProtected(environment);
    const inUse = await whyInUse(tx, context, environment);
    if (inUse) throw new Refusal('conflict', inUse);
    await checkLeaving(tx, environment, options);
    await startTeardown(tx, context, environment, 'request', options);
  });
}

export function protectionOf({ name }: { name: string }): string {
  return `The environment ${name} is protected. An admin must lift that first.`;
}

export function refuseIfProtected(environment: Locked): void {
  if (environment.protected) throw new Refusal('conflict', protectionOf(environment));
}

/** Names those that use its outputs, and are not on their way out. */
export async function whyInUse(
  tx: Tx,
  { actor }: Context,
  { id, name }: { id: string; name: string },
): Promise<string | undefined> {
  const users = await tx.environment.findMany({
    where: { exporters: { some: { exporterId: id, isUse: true } }, status: { not: 'deleting' } },
    select: { name: true, owner: { select: { id: true, name: true } } },
    orderBy: { name: 'asc' },
  });
  const names = users.map(
    (user) => user.name + (user.owner.id === actor.id ? '' : ` (${user.owner.name})`),
  );
  if (names.length === 0) return undefined;
  return `The environment ${name} is in use by ${fewOf(names, 'conjunction')}, which must be torn down first.`;
}

/** Starts a teardown in place of whatever job is running. */
export async function startTeardown(
  tx: Tx,
  context: Context,
  environment: Locked,
  trigger: Trigger,
  options: TeardownOptions = {},
): Promise<void> {
  const { id, version, target, status } = environment;
  const { actor, simulatorSpeed } = context;
  await withdrawApprovals(tx, { environmentId: id }, 'The environment has been torn down.');
  if (isWaiting(status)) return dropWaiting(tx, context, environment, trigger);
  await cancelActiveJob(tx, id);
  await closePreviews(tx, { environmentId: id });
  await tx.environment.updateMany({ where: { id }, data: { receiptAt: null, leaseDueAt: null } });
  const realm = realmOf(target, simulatorSpeed);
  const jobId = await startJob(tx, actor, {
    environmentId: id,
    kind: 'teardown',
    trigger,
    steps: await teardownSteps(tx, environment, { ...options, watchOnly: trigger === 'outside' }),
    versionId: version.id,
    plan: {
      ...realm,
      work: await planDeletion(tx, { ...realm, blueprintId: version.blueprintId }, id),
    },
  });
  const action = { expiry: 'expire', outside: 'deleted_outside' }[trigger as string] ?? 'tear_down';
  await recordAudit(tx, actor, `environment.${action}`, environment, {
    jobId,
    from: status,
    ...options,
  });
}

/** AWS lets resources be left behind only once it has failed to delete the stack. */
async function checkLeaving(tx: Tx, { id, name }: Locked, { retain = [], force }: TeardownOptions) {
  if (retain.length === 0 && !force) return;
  if (retain.length > 0 && force)
    throw invalidField('retain', 'invalid_field', 'Either name what to leave behind, or force.');
  const stacks = await tx.stack.findMany({
    where: { environmentId: id, parentId: null, goneAt: null, status: 'DELETE_FAILED' },
    select: { key: true, resources: { where: { status: 'DELETE_FAILED' } } },
  });
  if (stacks.length === 0) {
    const message = `AWS has not failed to delete any resource of ${name}, so none can be left behind or forced. Tear it down without that.`;
    throw new Refusal('conflict', message);
  }
  const failed = stacks.flatMap(({ key, resources }) =>
    resources.map(({ logicalId }) => pathOf({ within: withinOf(key), logicalId })),
  );
  const other = retain.find((logicalId) => !failed.includes(logicalId));
  if (other !== undefined) {
    const message = `${other} cannot be left behind. Only what failed to delete can: ${failed.join(', ')}.`;
    throw invalidField('retain', 'invalid_field', message);
  }
}

async function cancelActiveJob(tx: Tx, environmentId: string): Promise<void> {
  const job = { environmentId, status: { in: ACTIVE_JOB_STATUSES } };
  await tx.step.updateMany({
    where: { job, status: { in: ['pending', 'running'] } },
    data: { status: 'cancelled' },
  });
  await tx.job.updateMany({ where: job, data: { status: 'cancelled', finishedAt: new Date() } });
}
