import { asActor, withMemberships } from '@/lib/server/core/actor';
import { Refusal } from '@/lib/server/core/errors';
import { givenInputs } from '@/lib/server/db/revision-secrets';
import { contentsOf } from '../blueprints/contents';
import { callerContext, type Context, type Runtime } from '../context';
import { targetsOpenTo } from '../teams/visibility';
import { manageableBy } from './access';
import { admitLaunch } from './admit';
import { requestedTarget, requestedVersion } from './requested';
import { resolveSurroundings } from './resolve-request';

/** For carrying out later what someone has asked for, with the rights that they have by then. */
export async function onBehalfOf(
  runtime: Runtime,
  principalId: string,
  environmentId: string,
): Promise<Context> {
  const { db } = runtime;
  const asker = await db.principal.findUniqueOrThrow({
    where: { id: principalId },
    ...withMemberships,
  });
  const context = callerContext(runtime, asActor(asker, 'system'));
  const where = { AND: [{ id: environmentId }, manageableBy(context)] };
  if (asker.removedAt || (await db.environment.count({ where })) === 0)
    throw new Refusal(
      'conflict',
      `${asker.name} asked for this, and no longer manages the environment. Its owner can ask again.`,
    );
  return context;
}

/** A stored revision with its lookups and checks done afresh, since days may have passed. */
export async function resolveAgain(context: Context, environmentId: string, revisionId: string) {
  const { db, keyring } = context;
  const environment = await db.environment.findUniqueOrThrow({
    where: { id: environmentId },
    include: { target: true },
  });
  const revision = await db.revision.findUniqueOrThrow({
    where: { id: revisionId },
    omit: { compiled: true },
    include: { version: { select: { number: true, blueprint: { select: { slug: true } } } } },
  });
  const { number, blueprint } = revision.version;
  const version = await requestedVersion(db, context, {
    blueprint: blueprint.slug,
    version: number,
  });
  await requestedTarget(db, environment.target.name, targetsOpenTo(context));
  const resolved = await resolveSurroundings(
    context,
    environment,
    {
      version,
      contents: await contentsOf(context, version),
      inputs: givenInputs(keyring, revision),
    },
    environment.publicKey,
  );
  admitLaunch(resolved);
  return resolved;
}
