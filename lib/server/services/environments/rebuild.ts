import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { fewOf } from '@/lib/domain/collections';
import { MASK } from '@/lib/domain/secrets';
import { Refusal } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { withdrawApprovals } from '../approvals/close';
import { contentsOf } from '../blueprints/contents';
import type { Context } from '../context';
import { askingToLaunch, keptLease } from '../guardrails/askings';
import { readRoom } from '../guardrails/headroom';
import { takeTurn } from '../guardrails/rows';
import { needsOf, refuseUnlessFree } from '../guardrails/verdict';
import { protectionOf } from '../teardown/tear-down';
import { closePreviews } from '../updates/close';
import { ownVersion } from '../updates/wish';
import { notFound } from './access';
import { admitLaunch, refuseArchived } from './admit';
import { getEnvironment } from './get';
import { launch } from './launch';
import { lockIfUnchanged, refuseAnother, refuseIfBusy, withPresent, type Present } from './present';
import { resolveSurroundings } from './resolve-request';
import { isSameRevision } from './revisions';

/** Deletes every stack and launches again. The environment keeps its id, name, version, inputs and deadline. */
export function rebuildEnvironment(context: Context, ref: string): Promise<EnvironmentDetail> {
  return withPresent(context, ref, async (present) => {
    const { db } = context;
    if (!present) throw await notFound(db, context, ref);
    const { id, inputs, publicKey } = present;
    refuseUnlessItCanReturn(present);
    const version = await ownVersion(db, present);
    refuseArchived(version);
    const contents = await contentsOf(context, version);
    const resolved = await resolveSurroundings(
      context,
      present,
      { version, contents, inputs },
      publicKey,
    );
    admitLaunch(resolved);
    const room = await readRoom(context, present.target, resolved.footprint);
    const isStarted = await db.$transaction(async (tx) => {
      await takeTurn(tx, { always: room !== undefined });
      if (!(await lockIfUnchanged(tx, context, ref, present))) return false;
      await refuseIfNeeded(tx, id);
      const asking = askingToLaunch(tx, present, resolved, keptLease(present), room);
      // What is made just as it was needs no new yes.
      if (await isSameRevision(tx, context, present.desiredRevisionId, resolved))
        await needsOf(tx, asking);
      else
        await refuseUnlessFree(
          tx,
          asking,
          'and its lookups or its name have changed since. Launch it anew.',
        );
      await withdrawApprovals(tx, { environmentId: id, kind: 'launch' }, 'It has been rebuilt.');
      await closePreviews(tx, { environmentId: id });
      await tx.driftCheck.deleteMany({ where: { environmentId: id } });
      await tx.environment.updateMany({
        where: { id },
        data: { appliedRevisionId: null, moves: {} },
      });
      await launch(tx, context, present, { ...resolved, ttl: null }, { rebuilds: true });
      return true;
    });
    return isStarted ? getEnvironment(context, id) : undefined;
  });
}

function refuseUnlessItCanReturn(present: Present): void {
  const { name, version, inputs, secretNames, job } = present;
  refuseAnother(present, { blueprint: version.slug, inputs: {} });
  refuseIfBusy(name, job);
  if (version.adopted)
    throw new Refusal(
      'conflict',
      `${name} was adopted, and has no blueprint to be launched from. Move it to one first.`,
    );
  const unknown = secretNames.filter((secret) => inputs[secret] === MASK);
  if (unknown.length > 0)
    throw new Refusal(
      'conflict',
      `Only AWS knows ${fewOf(unknown, 'conjunction')}, so give ${name} a value in an update first.`,
    );
}

async function refuseIfNeeded(tx: Tx, id: string): Promise<void> {
  const environment = await tx.environment.findUniqueOrThrow({
    where: { id },
    include: { importers: { select: { importer: { select: { name: true } } } } },
  });
  if (environment.protected) throw new Refusal('conflict', protectionOf(environment));
  const users = environment.importers.map(({ importer }) => importer.name);
  if (users.length > 0)
    throw new Refusal(
      'conflict',
      `The environment ${environment.name} is in use by ${fewOf(users, 'conjunction')}, so it cannot be rebuilt.`,
    );
}
