import type { Released } from '@/lib/contracts/adoption';
import { fewOf } from '@/lib/domain/collections';
import { TAG_KEYS } from '@/lib/domain/lifecycle/stack';
import { Refusal } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { announceChange } from '@/lib/server/db/changes';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { requireAdmin, type Context } from '../context';
import { stopMeter } from '../cost/meter';
import { environmentIdOf } from '../environments/access';
import { lockAndRead, type Locked } from '../environments/locked';
import { latestJobOf, refuseIfBusy } from '../environments/present';
import { deleteRevisions } from '../environments/revisions';
import { remainingStacks } from '../environments/start-job';
import { setExporters } from '../leases/imports';

/** Forgets an environment, and calls no AWS. Only for admins, since its stacks then never expire. */
export async function releaseEnvironment(context: Context, ref: string): Promise<Released> {
  const { db, actor, installation } = context;
  const id = await environmentIdOf(db, context, ref);
  requireAdmin(context, 'release an environment');
  return db.$transaction(async (tx) => {
    const environment = await lockAndRead(tx, id);
    const { name, target } = environment;
    await refuseUnlessAtRest(tx, environment);
    const live = (await remainingStacks(tx, id)).flatMap(({ arn, ...stack }) =>
      arn ? { ...stack, arn } : [],
    );
    // Their tags still name this portal, which must not take them for lost.
    await tx.stray.createMany({
      data: live
        .map((stack) => ({
          arn: stack.arn,
          name: stack.name,
          status: stack.status ?? '',
          createdAt: stack.createdAt,
          tags: jsonColumn(stack, 'tags'),
        }))
        .filter(({ tags }) => tags[TAG_KEYS.installation] === installation.id)
        .map((stray) => ({ ...stray, targetId: target.id, released: true })),
      skipDuplicates: true,
    });
    const stacks = live.map((stack) => ({ name: stack.name, stackId: stack.arn }));
    await recordAudit(tx, actor, 'environment.release', environment, {
      target: target.name,
      stacks,
    });
    await setExporters(tx, id, []);
    await announceChange(tx, id);
    await forget(tx, id);
    return { id, name, target: target.name, stacks };
  });
}

async function refuseUnlessAtRest(tx: Tx, { id, name, status }: Locked): Promise<void> {
  const refuse = (fact: string) => new Refusal('conflict', `The environment ${name} ${fact}.`);
  refuseIfBusy(name, await latestJobOf(tx, id));
  if (status === 'deleted') throw refuse('is deleted, so there is nothing to release');
  if (status === 'asleep')
    throw refuse('is asleep. Wake it first, since only the portal knows what to start again');
  const users = await tx.environment.findMany({
    where: { exporters: { some: { exporterId: id, isUse: true } } },
  });
  if (users.length > 0)
    throw refuse(
      `is in use by ${fewOf(
        users.map((user) => user.name),
        'conjunction',
      )}`,
    );
}

/** Each row goes before those that it points at. The audit log stays. */
async function forget(tx: Tx, environmentId: string): Promise<void> {
  const own = { where: { environmentId } };
  const ofJobs = { where: { job: { environmentId } } };
  const revisions = await tx.revision.findMany({
    where: {
      OR: [
        { stacks: { some: own.where } },
        { previewsTo: { some: own.where } },
        { previewsFrom: { some: own.where } },
      ],
    },
    select: { id: true },
  });
  await stopMeter(tx, environmentId);
  await tx.import.deleteMany({ where: { exporterId: environmentId } });
  await tx.preview.deleteMany(own);
  await tx.event.deleteMany(own);
  await tx.receiptLine.deleteMany(own);
  await tx.notice.deleteMany(own);
  await tx.driftCheck.deleteMany(own);
  await tx.instance.deleteMany(own);
  await tx.hostKey.deleteMany(own);
  await tx.sleeper.deleteMany(own);
  await tx.step.deleteMany(ofJobs);
  await tx.taskRun.deleteMany(ofJobs);
  await tx.evidence.deleteMany(ofJobs);
  await tx.timing.deleteMany(ofJobs);
  await tx.plan.deleteMany(ofJobs);
  await tx.job.deleteMany(own);
  await tx.resource.deleteMany({ where: { stack: own.where } });
  await tx.stack.deleteMany(own);
  await tx.environment.deleteMany({ where: { id: environmentId } });
  await deleteRevisions(
    tx,
    revisions.map(({ id }) => id),
  );
  const unused = { adopted: true, versions: { every: { revisions: { none: {} } } } };
  const blueprints = (await tx.blueprint.findMany({ where: unused })).map(({ id }) => id);
  await tx.blueprintVersion.deleteMany({ where: { blueprintId: { in: blueprints } } });
  await tx.blueprint.deleteMany({ where: { id: { in: blueprints } } });
}
