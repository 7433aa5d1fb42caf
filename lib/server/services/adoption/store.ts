import { compile, inputsInForce } from '@/lib/domain/blueprint/compile';
import { fieldsOf } from '@/lib/domain/blueprint/fields';
import { Environment } from '@/lib/domain/checks/model/environment';
import { MAIN_STACK } from '@/lib/domain/lifecycle/nested';
import { STUCK_STATUS } from '@/lib/domain/lifecycle/stack-status';
import { MAX_NAME_LENGTH, slugify } from '@/lib/domain/names';
import { MASK } from '@/lib/domain/secrets';
import { entryOf } from '@/lib/domain/template/types';
import type { Target } from '@/lib/generated/prisma/client';
import type { StackDescription } from '@/lib/server/aws/types';
import { newId, randomText } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { databaseNow } from '@/lib/server/db/clock';
import { addVersion, type Accepted } from '../blueprints/save';
import type { Context } from '../context';
import { outputColumns } from '../environments/output-columns';
import { placeOf } from '../environments/resolve-request';
import { storeRevision } from '../environments/revisions';
import { planStep, startJob } from '../environments/start-job';
import { measure } from '../guardrails/footprints';

export async function storeAdopted(
  tx: Tx,
  context: Context,
  { name, ownerId, target }: { name: string; ownerId: string; target: Target },
  stack: StackDescription,
  accepted: Accepted,
) {
  const { actor } = context;
  const { version, revisionId } = await storeAsLaunched(
    tx,
    context,
    { name, target },
    stack,
    accepted,
  );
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

/** The blueprint, which is in no catalog, and the revision that a launch of it would have made. */
async function storeAsLaunched(
  tx: Tx,
  context: Context,
  { name, target }: { name: string; target: Target },
  stack: StackDescription,
  accepted: Accepted,
) {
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
  return { version, revisionId };
}
