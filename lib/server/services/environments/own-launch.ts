import type { PutEnvironment } from '@/lib/contracts/environments';
import type { Tx } from '@/lib/server/db/client';
import type { Context } from '../context';
import { askingToLaunch } from '../guardrails/askings';
import { readRoom } from '../guardrails/headroom';
import { takeTurn } from '../guardrails/rows';
import { refuseUnlessFree } from '../guardrails/verdict';
import { admitLaunch } from './admit';
import { launch } from './launch';

import { resolveRequest, stillResolvesTo, type Resolved } from './resolve-request';

interface Purpose {
  /** About how long it will run, for the guardrails on cost. */
  seconds: number;
  /** Takes the lock of whatever wants it, and says whether that still does. */
  isWanted(tx: Tx, resolved: Resolved): Promise<boolean>;
  /** Ties it to that, in the launch's own transaction. */
  record(tx: Tx, environmentId: string, resolved: Resolved): Promise<unknown>;
}

/**
 * Launches an environment that the portal itself owns, with the system's context. It takes nobody's
 * place in a quota, and must pass all other guardrails. Gives its id, unless it is no longer wanted.
 */
export async function launchOwn(
  context: Context,
  name: string,
  request: PutEnvironment,
  { seconds, isWanted, record }: Purpose,
): Promise<string | undefined> {
  const resolved = await resolveRequest(context, name, request);
  admitLaunch(resolved);
  const room = await readRoom(context, resolved.target, resolved.footprint);
  return context.db.$transaction(async (tx) => {
    await takeTurn(tx, { always: room !== undefined });
    if (!(await isWanted(tx, resolved)) || !(await stillResolvesTo(tx, context, request, resolved)))
      return;
    const asking = askingToLaunch(
      tx,
      { ownerId: context.actor.id },
      resolved,
      { seconds, setsLease: false },
      room,
    );
    await refuseUnlessFree(
      tx,
      { ...asking, hasPlace: true },
      "which the portal's own launches cannot get. An admin can change that guardrail.",
    );
    const id = await launch(tx, context, { name }, resolved, request);
    await record(tx, id, resolved);
    return id;
  });
}
