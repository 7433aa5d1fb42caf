import type { Adopt } from '@/lib/contracts/adoption';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { usualRootPath } from '@/lib/domain/blueprint/root-template';
import { slugify } from '@/lib/domain/names';
import type { Target } from '@/lib/generated/prisma/client';
import type { StackDescription } from '@/lib/server/aws/types';
import { invalidField, Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { lockKey, shareKey } from '@/lib/server/db/locks';
import { hashOf, type Accepted } from '../blueprints/save';
import { unreadable } from '../choices/unreadable';
import type { Context } from '../context';
import { getEnvironment } from '../environments/get';
import { applyProtection } from '../leases/protect';
import { keepFromRemoval, requireHandle } from '../principals/view';
import { noSuchTarget } from '../targets/refusals';
import { findTarget, targetLockKey } from '../targets/rows';
import { adminsTarget, judgeStacks } from './stacks';
import { storeAdopted } from './store';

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
    return storeAdopted(tx, context, { name, ownerId, target }, stack, accepted);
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
