import type { Adopt } from '@/lib/contracts/adoption';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { compile, inputsInForce } from '@/lib/domain/blueprint/compile';
import { fieldsOf } from '@/lib/domain/blueprint/fields';
import { usualRootPath } from '@/lib/domain/blueprint/root-template';
import { Environment } from '@/lib/domain/checks/model/environment';
import { MAIN_STACK } from '@/lib/domain/lifecycle/nested';
import { STUCK_STATUS } from '@/lib/domain/lifecycle/stack-status';
import { MAX_NAME_LENGTH, slugify } from '@/lib/domain/names';
import { MASK } from '@/lib/domain/secrets';
import { entryOf } from '@/lib/domain/template/types';
import type { Target } from '@/lib/generated/prisma/client';
import type { StackDescription } from '@/lib/server/aws/types';
import { invalidField, Refusal } from '@/lib/server/core/errors';
import { newId, randomText } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { databaseNow } from '@/lib/server/db/clock';
import { lockKey, shareKey } from '@/lib/server/db/locks';
import { addVersion, hashOf, type Accepted } from '../blueprints/save';
import { unreadable } from '../choices/unreadable';
import type { Context } from '../context';
import { getEnvironment } from '../environments/get';
import { outputColumns } from '../environments/output-columns';
import { placeOf } from '../environments/resolve-request';
import { storeRevision } from '../environments/revisions';
import { planStep, startJob } from '../environments/start-job';
import { measure } from '../guardrails/footprints';
import { applyProtection } from '../leases/protect';
import { keepFromRemoval, requireHandle } from '../principals/view';
import { noSuchTarget } from '../targets/refusals';
import { findTarget, targetLockKey } from '../targets/rows';
import { adminsTarget, judgeStacks } from './stacks';

/** All that it changes at AWS is termination protection. It adds no tags, since that would be an update. */
export async function adoptStack(
  context: Context,
  targetName: string,
  request: Adopt,
): Promise<EnvironmentDetail> {
  const { db, aws } = context;
  const target = await adminsTarget(context, targetName, 'adopt a stack');
  const cloud = aws.cloudOf(target);
  const stack = await cloud
    .describeStack(request.stack)
    .catch(unreadable('cloudformation:DescribeStacks'));
  if (!stack || stack.status === 'DELETE_COMPLETE')
    throw invalidField(
      'stack',
      'unknown_stack',
      `The target ${targetName} has no stack ${request.stack}.`,
    );
  await refuseUnlessFree(db, context, target, stack, request);
  const template = await cloud
    .readTemplate(stack.arn, 'Original')
    .catch(unreadable('cloudformation:GetTemplate'));
  const accepted = await asBlueprint(context, stack, template);
  const owner = request.owner ? await requireHandle(db, 'owner', request.owner) : context.actor;
  const ownerId = owner.id;
  const name = request.name ?? slugify(stack.name);

  const { id, stackId } = await db.$transaction(async (tx) => {
    await keepFromRemoval(tx, owner);
    await lockKey(tx, `stack:${stack.arn}`);
    await lockKey(tx, `environment:${ownerId}:${name}`);
    await shareKey(tx, targetLockKey(targetName));
    if ((await findTarget(tx, targetName))?.scope !== target.scope) throw noSuchTarget(targetName);
    await refuseUnlessFree(tx, context, target, stack, request);
    if ((await tx.environment.count({ where: { ownerId, name, status: { not: 'deleted' } } })) > 0)
      throw invalidField(
        'name',
        'name_taken',
        `Its owner has an environment called ${name} already, so choose another name.`,
      );
    return store(tx, context, { name, ownerId, target }, stack, accepted);
  });
  await applyProtection(context, stackId);
  return getEnvironment(context, id);
}

async function refuseUnlessFree(
  tx: Tx,
  context: Context,
  target: Target,
  stack: StackDescription,
  { takeOver }: Adopt,
) {
  const [judged] = await judgeStacks(tx, context, target, [stack]);
  const obstacle =
    judged?.obstacle ??
    (judged?.foreign &&
      !takeOver &&
      'It belongs to an environment of another portal. If that portal no longer runs, take it over.');
  if (obstacle)
    throw new Refusal('conflict', `The stack ${stack.name} cannot be adopted. ${obstacle}`);
}

/** It runs already, so it is only read and not validated. Its buckets may hold what no blueprint made. */
async function asBlueprint(
  { validator }: Context,
  { name }: StackDescription,
  template: string,
): Promise<Accepted> {
  const files = {
    [usualRootPath(template)]: template,
    'blueprint.yaml': `name: ${JSON.stringify(name.slice(0, 100))}\nteardown:\n  empty: false\n`,
  };
  const { contents, findings } = await validator.read(files);
  if (!contents)
    throw invalidField(
      'stack',
      'unreadable_template',
      `The template of ${name} cannot be read. ${findings[0]?.message}`,
    );
  return { files, hash: hashOf(files), contents, findings: [] };
}

async function store(
  tx: Tx,
  context: Context,
  { name, ownerId, target }: { name: string; ownerId: string; target: Target },
  stack: StackDescription,
  accepted: Accepted,
) {
  const { actor } = context;
  const { contents } = accepted;
  const blueprint = {
    id: newId('bp'),
    slug: `${slugify(`adopted-${name}`, MAX_NAME_LENGTH - 5)}-${randomText(4)}`,
  };
  await tx.blueprint.createMany({ data: { ...blueprint, adopted: true } });
  const version = await addVersion(tx, context, { ...blueprint, versions: [] }, accepted, {
    publish: false,
  });
  const inputs = fieldsOf(contents).flatMap(({ name, secret }) => {
    const value = entryOf(stack.parameters, name);
    return value === undefined ? [] : [[name, secret ? MASK : value] as const];
  });
  const given = Object.fromEntries(inputs);
  const place = { ...placeOf(target, name), stackName: stack.name };
  const evaluated = new Environment(contents, inputsInForce(contents, given), place);
  const revisionId = await storeRevision(tx, context, {
    version,
    evaluated,
    compiled: compile(contents, given, place),
    footprint: measure(evaluated),
    found: [],
  });

  const id = newId('env');
  const stackId = newId('stk');
  const status = stack.status === STUCK_STATUS ? 'failed' : 'ready';
  await tx.environment.createMany({
    data: {
      id,
      name,
      status,
      ownerId,
      targetId: target.id,
      desiredRevisionId: revisionId,
      appliedRevisionId: revisionId,
      protected: true,
    },
  });
  const row = { id: stackId, key: MAIN_STACK, environmentId: id };
  const revision = await tx.revision.findUniqueOrThrow({
    where: { id: revisionId },
    omit: { compiled: true },
  });
  await tx.stack.createMany({
    data: {
      ...row,
      revisionId,
      accountId: target.accountId,
      region: target.region,
      name: stack.name,
      arn: stack.arn,
      tags: stack.tags,
      status: stack.status,
      createSent: true,
      createdAt: stack.createdAt,
      acceptedAt: stack.createdAt,
      ownUpdateAt: stack.updatedAt ?? stack.createdAt,
      ...(await outputColumns({ ...context, db: tx }, row, revision, stack.outputs)),
      protectionDueAt: await databaseNow(tx),
    },
  });
  await tx.stray.deleteMany({ where: { arn: stack.arn } });
  const jobId = await startJob(tx, actor, {
    environmentId: id,
    versionId: version.id,
    statusBefore: status,
    kind: 'adopt',
    steps: [planStep('read_history', stackId)],
  });
  await recordAudit(
    tx,
    actor,
    'environment.adopt',
    { id, name },
    { jobId, target: target.name, stackId: stack.arn },
  );
  return { id, stackId };
}
