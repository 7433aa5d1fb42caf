import { passCounts } from '@/lib/domain/rehearsal/run';
import { recordAudit } from '@/lib/server/db/audit';
import type { Tx } from '@/lib/server/db/client';
import { makeCurrent } from '../blueprints/make-current';
import type { Version } from '../blueprints/versions';
import type { Context } from '../context';
import { dropQueued, queueRun } from './queue';
import { findSettings, heldNumber, type Settings } from './rows';

type Acting = Pick<Context, 'actor'>;
type Wanted = Pick<Version, 'id' | 'blueprintId' | 'slug' | 'number' | 'hash' | 'publishedAt'>;

/**
 * The one way to publish. It makes the version current or, if that takes a pass that it lacks,
 * holds it back and has it rehearsed. It needs the blueprint's lock.
 */
export async function publishOrHold(tx: Tx, context: Acting, version: Wanted): Promise<void> {
  const { id, blueprintId, slug, number } = version;
  const settings = await findSettings(tx, blueprintId);
  if (!settings) return makeCurrent(tx, context, version);

  const overtaken = { blueprintId, trigger: 'publish', versionId: { not: id } } as const;
  await dropQueued(tx, overtaken, `Version ${number} has taken its place.`);
  const isProven = await hasPassed(tx, id, settings);
  const isHeld = settings.required && !isProven && version.publishedAt === null;
  if (!isHeld) await makeCurrent(tx, context, version);
  else await changeHold(tx, context, { id: blueprintId, name: slug }, version);
  if (isHeld || (settings.onPublish && !isProven))
    await queueRun(tx, context, settings, id, 'publish');
}

/** For when the version that is live is asked for again, or a pass is no longer required. */
export async function endHold(
  tx: Tx,
  context: Acting,
  { blueprintId, slug }: Pick<Version, 'blueprintId' | 'slug'>,
): Promise<boolean> {
  await dropQueued(
    tx,
    { trigger: 'publish', version: { heldFor: { id: blueprintId } } },
    'Its version no longer waits to go live.',
  );
  return changeHold(tx, context, { id: blueprintId, name: slug }, undefined);
}

async function changeHold(
  tx: Tx,
  { actor }: Acting,
  blueprint: { id: string; name: string },
  version: Wanted | undefined,
): Promise<boolean> {
  const before = await heldNumber(tx, blueprint.name);
  if (before === version?.number) return false;
  await tx.blueprint.updateMany({
    where: { id: blueprint.id },
    data: { heldVersionId: version?.id ?? null },
  });
  await recordAudit(tx, actor, version ? 'blueprint.hold' : 'blueprint.end_hold', blueprint, {
    version: version?.number ?? before,
    before: { held: before ?? null },
    after: { held: version?.number ?? null },
  });
  return true;
}

async function hasPassed(tx: Tx, versionId: string, { target }: Settings): Promise<boolean> {
  const passes = await tx.rehearsal.groupBy({
    by: ['simulated'],
    where: { versionId, status: 'passed' },
  });
  return passes.some((pass) => passCounts(pass, target));
}
