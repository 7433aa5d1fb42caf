import type { PutEnvironment } from '@/lib/contracts/environments';
import { maskedInputs } from '@/lib/domain/blueprint/compile';
import { stackTags } from '@/lib/domain/lifecycle/stack';
import { newId } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { familyOf } from '@/lib/server/db/nested-stacks';
import type { KeyPair } from '@/lib/server/hosts/types';
import type { Context } from '../context';
import { leaseForLaunch } from '../leases/launch';
import { startLaunchJob, type Launching } from './launch-job';
import { positionAmong, storeNewStack } from './new-stack';
import type { Resolved } from './resolve-request';
import { digestOf, stacksToKeep, storeRevision } from './revisions';
import { remainingStacks, type Root } from './start-job';
import { troubleIn, troubleTags } from './trouble';
import { dropStandInJob } from './waiting';

export type LaunchOptions = Pick<
  PutEnvironment,
  'ttl' | 'rollback' | 'simulateFailure' | 'simulateStall'
> & {
  /** Keeps none of its stacks, and clears them away as a teardown would. */
  rebuilds?: boolean;
};

/**
 * Writes down all that a launch will ask of AWS, before any of it is asked. With the `id` of a
 * waiting environment it starts that, and with that of a failed one it relaunches that: stacks that are up and unchanged stay, and new ones take
 * the place of the rest.
 */
export async function launch(
  tx: Tx,
  context: Context,
  { id: knownId, name }: { id?: string; name: string },
  resolved: Resolved,
  options: LaunchOptions,
): Promise<string> {
  const { actor } = context;
  const { target, version, compiled, keyPair } = resolved;
  const id = knownId ?? newId('env');
  const isFirst = !knownId || (await dropStandInJob(tx, id));
  const revisionId = await storeRevision(tx, context, resolved);
  const columns = { desiredRevisionId: revisionId, ...keyColumns(context, id, keyPair) };
  await tx.environment.upsert({
    where: { id },
    create: { id, name, status: 'launching', ownerId: actor.id, targetId: target.id, ...columns },
    update: columns,
    select: { id: true },
  });

  const remaining = isFirst ? [] : await remainingStacks(tx, id);
  const stacks = await storeStacks(
    tx,
    context,
    { id, name, revisionId, remaining: options.rebuilds ? [] : remaining },
    resolved,
    options,
  );
  const dead = remaining.filter((old) => !stacks.some((stack) => stack.id === old.id));
  const jobId = await startLaunchJob(tx, context, {
    environmentId: id,
    target,
    version,
    stacks,
    tasks: compiled.tasks,
    dead,
    rollback: options.rollback,
    rebuilds: options.rebuilds,
  });
  const expiresAt = await leaseForLaunch(tx, id, resolved, {
    isFirst,
    isAsked: options.ttl !== undefined,
    isClearing: dead.length > 0,
  });
  await recordAudit(
    tx,
    actor,
    `environment.${options.rebuilds ? 'rebuild' : isFirst ? 'launch' : 'relaunch'}`,
    { id, name },
    {
      jobId,
      blueprint: version.slug,
      version: version.number,
      target: target.name,
      inputs: maskedInputs(compiled.parameters),
      expiresAt: expiresAt?.toISOString() ?? null,
      ...(options.rollback === false && { rollback: false }),
    },
  );
  return id;
}

export function keyColumns(
  { keyring }: Context,
  environmentId: string,
  keyPair: KeyPair | undefined,
) {
  return (
    keyPair && {
      publicKey: keyPair.publicKey,
      sealedKey: keyring.seal(keyPair.privateKey, environmentId),
    }
  );
}

async function storeStacks(
  tx: Tx,
  context: Context,
  environment: { id: string; name: string; revisionId: string; remaining: Root[] },
  resolved: Resolved,
  options: LaunchOptions,
): Promise<Launching['stacks']> {
  const { id: environmentId, revisionId } = environment;
  const {
    target,
    version,
    compiled: { stacks: all },
  } = resolved;
  const trouble = troubleTags(options, target, resolved.compiled);
  const isTroubled = (key: string) => Object.keys(troubleIn(key, trouble, all)).length > 0;
  const kept = await stacksToKeep(tx, context, resolved, environment.remaining, isTroubled);
  const tags = stackTags({
    installation: context.installation.id,
    environment: environmentId,
    launchedBy: context.actor.handle,
    blueprint: version.slug,
  });

  const stacks: Launching['stacks'] = [];
  for (const compiled of all) {
    const position = positionAmong(all, compiled.key);
    const old = kept.find((stack) => stack.key === compiled.key);
    if (old) await tx.stack.updateMany({ where: familyOf(old), data: { revisionId, position } });
    const id =
      old?.id ??
      (await storeNewStack(tx, { ...environment, target }, compiled, {
        revisionId,
        position,
        tags: { ...tags, ...troubleIn(compiled.key, trouble, all) },
        digest: digestOf(resolved, compiled),
      }));
    stacks.push({ id, compiled, isKept: old !== undefined });
  }
  return stacks;
}
